import { useEffect, useState } from "preact/hooks";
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
