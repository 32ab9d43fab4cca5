import type { Action } from "./useAction";
import "./action.css";

/** Says why an action failed, beside the form or button that asked for it. */
export function Failure({ of }: { of: Action }) {
  if (!of.problem) return null;
  return (
    <p class="failure" role="alert">
      {of.problem}
    </p>
  );
}
