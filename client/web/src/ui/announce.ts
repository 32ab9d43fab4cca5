/** A heading's `ref`. Moving the focus makes a screen reader say it. A line being typed keeps it. */
export function announce(heading: HTMLElement | null): void {
  if (!heading || !document.activeElement?.matches("body, :disabled, h1")) return;
  heading.tabIndex = -1;
  heading.focus({ preventScroll: true });
}
