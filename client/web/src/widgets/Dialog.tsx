import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { DOUBLE_TAP_MS } from "../browser/strayInput";
import { IconButton } from "./Icon";
import { useAfter } from "./time";

interface Props {
  title: string;
  onClose: () => void;
  /** A tap outside doesn't close it, because what it shows can't be had again. */
  insistent?: boolean;
  children: ComponentChildren;
}

/** Modal for as long as it is rendered. */
export function Dialog({ title, onClose, insistent, children }: Props) {
  const element = useRef<HTMLDialogElement>(null);
  const heading = useId();
  // The second half of a double tap on whatever opened the dialog must not answer it.
  const armed = useAfter(DOUBLE_TAP_MS);
  useLayoutEffect(() => {
    const dialog = element.current as HTMLDialogElement;
    const opener = document.activeElement as HTMLElement | null;
    dialog.showModal();
    if (!insistent) closeOnTapOutside(dialog);
    return () => queueMicrotask(() => document.querySelector("dialog[open]") || opener?.focus());
  }, []);
  return (
    <dialog ref={element} class="dialog" aria-labelledby={heading} onClose={onClose}>
      <div class="stack" style={{ pointerEvents: armed ? "auto" : "none" }}>
        <header>
          <h2 id={heading}>{title}</h2>
          <IconButton icon="close" label={t`Close`} onClick={onClose} />
        </header>
        {children}
      </div>
    </dialog>
  );
}

/** A drag that began inside doesn't count, nor does the second half of a tap that opened it. */
function closeOnTapOutside(dialog: HTMLDialogElement): void {
  const openedAt = performance.now();
  let beganOutside = false;
  dialog.addEventListener("pointerdown", ({ target, timeStamp }) => {
    beganOutside = target === dialog && timeStamp - openedAt > DOUBLE_TAP_MS;
  });
  dialog.addEventListener("click", ({ target }) => {
    if (beganOutside && target === dialog) dialog.close();
  });
}
