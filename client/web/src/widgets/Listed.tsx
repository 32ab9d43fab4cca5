import type { ComponentChildren } from "preact";

interface Props {
  heading: ComponentChildren;
  note?: ComponentChildren;
  /** What goes at the row's end, such as its buttons. */
  children?: ComponentChildren;
}

/** A row of a `listing`. */
export function Listed({ heading, note, children }: Props) {
  return (
    <li>
      <div>
        <p>{heading}</p>
        {note && <p class="muted small">{note}</p>}
      </div>
      {children}
    </li>
  );
}
