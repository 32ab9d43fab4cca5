import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";

const SHOWN_MS = 4000;

const message = signal("");
let timer = 0;

/** A line that shows for a few seconds. An empty text hides the toast. */
export function toast(text: string): void {
  message.value = text;
  clearTimeout(timer);
  timer = window.setTimeout(toast, SHOWN_MS, "");
}

/** For `.catch`: tells the player why something they asked for failed. */
export const complain = (error: Error): void => toast(error.message);

export function Toasts() {
  const element = useRef<HTMLParagraphElement & { showPopover?(): void }>(null);
  // Only a popover can show above an open dialog. The oldest browsers have none.
  useLayoutEffect(() => element.current?.showPopover?.(), [message.value]);
  return (
    <div role="status">
      {message.value && (
        <p key={message.value} ref={element} class="toast" popover="manual">
          {message.value}
        </p>
      )}
    </div>
  );
}
