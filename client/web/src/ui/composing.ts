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
