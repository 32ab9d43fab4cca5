import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Icon } from "./Icon";

interface Props {
  title: string;
  /** Its name as a region, if the title changes too much to be that. */
  label?: string;
  /** Shown beside the title. */
  tag?: ComponentChildren;
  /** A few words on what is inside, shown while it is closed. */
  note?: string;
  /** It starts open, or opens when this turns true, unless the reader has closed it. */
  open?: boolean;
  children: ComponentChildren;
}

/**
 * What a screen keeps behind one tap. The children exist only while it is open, so they fetch
 * nothing until then. A `<div class="panel folds">` makes one list of several.
 */
export function Fold({ title, label = title, tag, note, open = false, children }: Props) {
  const [toggled, setToggled] = useState<boolean>();
  const shown = toggled ?? open;
  return (
    <section class="fold" aria-label={label}>
      <details open={shown} onToggle={(event) => setToggled(event.currentTarget.open)}>
        <summary>
          <h2>{title}</h2>
          {tag}
          {!shown && note && <span class="muted small">{note}</span>}
          <Icon name="right" />
        </summary>
        {shown && <div class="stack">{children}</div>}
      </details>
    </section>
  );
}
