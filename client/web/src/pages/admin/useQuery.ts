import { useState } from "preact/hooks";

/** A value that is kept in the address's query, so that Back and a reload find it again. */
function useQuery(name: string): [string, (value: string) => void] {
  const [value, setValue] = useState(new URLSearchParams(location.search).get(name) ?? "");
  function change(to: string): void {
    const url = new URL(location.href);
    if (to) url.searchParams.set(name, to);
    else url.searchParams.delete(name);
    history.replaceState({ path: url.pathname + url.search }, "", url);
    setValue(to);
  }
  return [value, change];
}

export const PAGE_ROWS = 20;

/** Where a paged list starts. */
export function useOffset(): [number, (offset: number) => void] {
  const [from, setFrom] = useQuery("from");
  function turn(offset: number): void {
    setFrom(offset > 0 ? String(offset) : "");
    scrollTo(0, 0);
  }
  return [Math.max(0, Number.parseInt(from, 10) || 0), turn];
}

/** A paged list that can be searched. A new search starts at the first page. */
export function useSearch() {
  const [q, setQ] = useQuery("q");
  const [offset, setOffset] = useOffset();
  function search(text: string): void {
    setQ(text);
    setOffset(0);
  }
  return { q, search, offset, setOffset };
}
