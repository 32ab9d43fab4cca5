/**
 * Use this as a heading's `ref`. It takes the focus, so that a screen reader says it, unless the
 * player is typing.
 */
export function announce(heading: HTMLElement | null): void {
  if (!heading || !document.activeElement?.matches("body, :disabled, h1")) return;
  heading.tabIndex = -1;
  heading.focus({ preventScroll: true });
}
