import type { ComponentChildren } from "preact";
import { Dialog } from "./Dialog";
import { complain } from "./toast";

interface Props {
  title: string;
  yes: string;
  no?: string;
  look?: "primary" | "danger";
  /** If it rejects, the player is told why. */
  onYes: () => unknown;
  onClose: () => void;
  children: ComponentChildren;
}

/** Asks before whatever can't be undone. The children say what will happen. */
export function Ask({ title, yes, no = "Cancel", look = "primary", ...props }: Props) {
  function confirm(): void {
    props.onClose();
    Promise.resolve(props.onYes()).catch(complain);
  }
  return (
    <Dialog title={title} onClose={props.onClose}>
      <p>{props.children}</p>
      <div class="row spread">
        <button type="button" class="button" onClick={props.onClose}>
          {no}
        </button>
        <button type="button" class={`button ${look}`} onClick={confirm}>
          {yes}
        </button>
      </div>
    </Dialog>
  );
}
