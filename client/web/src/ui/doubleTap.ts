// The first tap of a double tap can put another control under the finger, as when a dialog closes
// or a row goes. The second tap must not press that control.

/** Two taps that are closer together than this are taken for one. */
export const DOUBLE_TAP_MS = 350;
const SAME_SPOT_PX = 24;

let last: { control: Element | null; event: MouseEvent } | undefined;

function isSecondTap(event: MouseEvent, first: MouseEvent): boolean {
  if ((event as PointerEvent).pointerType !== "touch") return event.detail > 1;
  const apart = Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY);
  return event.timeStamp - first.timeStamp < DOUBLE_TAP_MS && apart < SAME_SPOT_PX;
}

export function ignoreStrayDoubleTaps(): void {
  function onClick(event: MouseEvent): void {
    const control = (event.target as Element).closest("a, button, label");
    if (control && last && control !== last.control && isSecondTap(event, last.event)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else last = { control, event };
  }
  addEventListener("click", onClick, { capture: true });
}
