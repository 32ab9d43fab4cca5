// Ignores key presses and taps that the player didn't mean for the page.

// An input method uses Enter to confirm what is being composed, and Escape to drop it. Some
// browsers also give that key to the page, where it would submit a form or close a dialog.

/** Safari has ended the composition before it reports the key, and only this code tells. */
const TAKEN_BY_INPUT_METHOD = 229;

export function ignoreKeysOfInputMethods(): void {
  function onKeyDown(event: KeyboardEvent): void {
    const composing = event.isComposing || event.keyCode === TAKEN_BY_INPUT_METHOD;
    if (composing && (event.key === "Enter" || event.key === "Escape")) event.preventDefault();
  }
  addEventListener("keydown", onKeyDown, { capture: true });
}

// The first tap of a double tap can put another control under the finger, as when a dialog closes
// or a row goes. The second tap must not press that control. A quick tap on a neighbour is meant.

/** Two taps that are closer together than this are taken for one. */
export const DOUBLE_TAP_MS = 350;

export function ignoreStrayDoubleTaps(): void {
  let pressed: { control: Element; box: DOMRect } | null = null;

  /** The control that was pressed is where it was, and this tap is on it or beside it. */
  function isMeant(control: Element, { clientX: x, clientY: y }: MouseEvent): boolean {
    if (!pressed) return false;
    if (control === pressed.control) return true;
    const { left, right, top, bottom } = pressed.box;
    const now = pressed.control.getBoundingClientRect();
    const stayed = now.top === top && now.left === left;
    return stayed && (x < left || x > right || y < top || y > bottom);
  }

  function onClick(event: MouseEvent): void {
    const control = (event.target as Element).closest("a, button, label");
    if (control && event.detail > 1 && !isMeant(control, event)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else pressed = control && { control, box: control.getBoundingClientRect() };
  }
  addEventListener("click", onClick, { capture: true });
}
