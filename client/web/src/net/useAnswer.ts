import { useEffect, useRef, useState } from "preact/hooks";
import type { Refusal } from "./api";

/** After these refusals the same question may well be answered a little later. */
const PASSING = ["unreachable", "unavailable", "busy", "wrong_player"];
const SHORTEST_WAIT_MS = 1000;
const LONGEST_RETRY_MS = 8000;

/** Both are undefined at first. Both are set if a later question failed for a passing reason. */
export interface Answered<T> {
  answer?: T;
  refusal?: Refusal;
}

interface State<T> extends Answered<T> {
  /** The number of the question that this is the outcome of. */
  question: number;
  /** How many questions in a row have failed for a passing reason. */
  failures: number;
}

/**
 * Asks when `inputs` change, and keeps the old answer on screen until the new one comes.
 *
 * It asks again after a passing failure, and once the answer is older than the milliseconds that
 * `freshFor` gives. Null means that the answer stays true.
 */
export function useAnswer<T>(
  ask: () => Promise<T>,
  inputs: unknown[],
  freshFor: (answer: T) => number | null = () => null,
): Answered<T> {
  const [state, setState] = useState<State<T>>({ question: 0, failures: 0 });
  const [repeats, setRepeats] = useState(0);
  const questions = useRef(0);

  useEffect(() => {
    const question = ++questions.current;
    const settle = (outcome: (old: State<T>) => Omit<State<T>, "question">) =>
      setState((old) => (old.question > question ? old : { ...outcome(old), question }));
    ask().then(
      (answer) => settle(() => ({ answer, failures: 0 })),
      (refusal: Refusal) =>
        settle(({ answer, failures }) =>
          PASSING.includes(refusal.code)
            ? { answer, refusal, failures: failures + 1 }
            : { refusal, failures: 0 },
        ),
    );
  }, [...inputs, repeats]);

  useEffect(() => {
    const { answer, failures } = state;
    const repeat = () => setRepeats((times) => times + 1);
    if (failures) return whenDue(Math.min(SHORTEST_WAIT_MS * failures, LONGEST_RETRY_MS), repeat);
    const ms = answer === undefined ? null : freshFor(answer);
    return ms === null ? undefined : whenDue(Math.max(ms, SHORTEST_WAIT_MS), repeat);
  }, [state]);

  return state;
}

/** Acts after `ms` if the page is in view, and whenever it comes back into view or online. */
function whenDue(ms: number, action: () => void): () => void {
  const act = () => document.hidden || action();
  const timer = setTimeout(act, ms);
  document.addEventListener("visibilitychange", act);
  addEventListener("online", act);
  return () => {
    clearTimeout(timer);
    document.removeEventListener("visibilitychange", act);
    removeEventListener("online", act);
  };
}
