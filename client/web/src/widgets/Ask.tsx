import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { Failure, useAction } from "./action";
import { Dialog } from "./Dialog";

interface Props {
  title: string;
  yes: string;
  no?: string;
  look?: "primary" | "danger";
  /** The dialog closes when this is done. If it rejects, the dialog stays and says why. */
  onYes: () => unknown;
  onClose: () => void;
  children: ComponentChildren;
}

/** Asks before whatever can't be undone. The children say what will happen. */
export function Ask({ title, yes, no = t`Cancel`, look = "primary", ...props }: Props) {
  const confirm = useAction(async () => {
    await props.onYes();
    props.onClose();
  });
  return (
    <Dialog title={title} onClose={props.onClose}>
      <p>{props.children}</p>
      <Failure of={confirm} />
      <div class="row spread">
        <button type="button" class="button" onClick={props.onClose}>
          {confirm.busy || confirm.problem ? t`Close` : no}
        </button>
        <button
          type="button"
          class={`button ${look}`}
          aria-disabled={confirm.busy}
          onClick={confirm.run}
        >
          {yes}
        </button>
      </div>
    </Dialog>
  );
}
