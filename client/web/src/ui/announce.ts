/** A heading's `ref`. Moving the focus makes a screen reader say it. A line being typed keeps it. */
export function announce(heading: HTMLElement | null): void {
  if (document.activeElement === document.body) heading?.focus();
}
