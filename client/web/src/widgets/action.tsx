import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { toast } from "../browser/toast";

export interface Action {
  /** For a button's click or a form's submit. It does nothing while the last run is under way. */
  run: (event: Event) => void;
  busy: boolean;
  /** Why the last run failed, or "". */
  problem: string;
}

/** Something that the player asks for, which takes a while and can fail. */
export function useAction(act: () => unknown): Action {
  const [state, setState] = useState({ busy: false, problem: "" });
  // A second tap can come before the page has been drawn as busy.
  const running = useRef(false);
  const shown = useRef(true);
  useLayoutEffect(
    () => () => {
      shown.current = false;
    },
    [],
  );
  async function run(event: Event): Promise<void> {
    event.preventDefault();
    if (running.current) return;
    running.current = true;
    setState({ busy: true, problem: "" });
    let problem = "";
    try {
      await act();
    } catch (error) {
      problem = (error as Error).message;
    }
    running.current = false;
    if (shown.current) setState({ busy: false, problem });
    else if (problem) toast(problem);
  }
  return { run, ...state };
}

/** Says why an action failed, beside the form or button that asked for it. */
export function Failure({ of }: { of: Action }) {
  if (!of.problem) return null;
  return (
    <p class="failure" role="alert">
      {of.problem}
    </p>
  );
}
