import { useRef } from "preact/hooks";

/** The last answer that there was, for a page that asks again and should outlast a lost request. */
export function useLatest<T>(answer: T | undefined): T | undefined {
  const latest = useRef(answer);
  latest.current = answer ?? latest.current;
  return latest.current;
}
