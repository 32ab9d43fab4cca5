import { type ReadonlySignal, signal } from "@preact/signals";

/** Whether a media query matches. It listens for good, so call it once for each query. */
export function media(query: string): ReadonlySignal<boolean> {
  const list = matchMedia(query);
  const matches = signal(list.matches);
  list.addEventListener("change", () => {
    matches.value = list.matches;
  });
  return matches;
}

/** Whether a page has two columns, and so has room for what a phone keeps folded. */
export const isWide = media("(min-width: 760px)");
