import { useEffect, useRef, useState } from "preact/hooks";
import type { Refusal } from "./api";

/** Both are undefined while the first answer is awaited. */
export interface Answered<T> {
  answer?: T;
  refusal?: Refusal;
}

/** Asks when `inputs` change. Asking again keeps the old answer on screen until the new one. */
export function useAnswer<T>(ask: () => Promise<T>, inputs: unknown[]): Answered<T> {
  const [state, setState] = useState<Answered<T>>({});
  useEffect(() => {
    let wanted = true;
    ask().then(
      (answer) => wanted && setState({ answer }),
      (refusal) => wanted && setState({ refusal }),
    );
    return () => {
      wanted = false;
    };
  }, inputs);
  return state;
}

/** The last answer that there was, for a page that asks again and should outlast a lost request. */
export function useLastAnswer<T>(answer: T | undefined): T | undefined {
  const last = useRef(answer);
  last.current = answer ?? last.current;
  return last.current;
}

/** For what nothing announces: counts up `asked` while the page is in view. Null stops it. */
export function usePolling(
  setAsked: (next: (asked: number) => number) => void,
  everyMs: number | null,
): void {
  useEffect(() => {
    if (everyMs === null) return;
    const timer = setInterval(() => document.hidden || setAsked((asked) => asked + 1), everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
}
