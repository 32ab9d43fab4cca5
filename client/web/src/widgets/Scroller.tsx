import type { ComponentChildren } from "preact";

/** A box for a list that may outgrow it. `look` takes its further classes. */
export function Scroller({ look, children }: { look: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <div class={`scroller ${look}`} tabIndex={0}>
      {children}
    </div>
  );
}
