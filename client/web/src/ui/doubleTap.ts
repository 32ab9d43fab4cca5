// The first tap of a double tap can put another control under the finger, as when a dialog closes
// or a row goes. The second tap must not press that control.

/** Two taps that are closer together than this are taken for one. */
export const DOUBLE_TAP_MS = 350;

export function ignoreStrayDoubleTaps(): void {
  let pressed: Element | null = null;
  function onClick(event: MouseEvent): void {
    const control = (event.target as Element).closest("a, button, label");
    if (control && event.detail > 1 && control !== pressed) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else pressed = control;
  }
  addEventListener("click", onClick, { capture: true });
}
