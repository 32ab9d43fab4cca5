import type { ComponentChildren } from "preact";
import type { Size } from "../../widgets/useSize";
import { useSize } from "../../widgets/useSize";

interface Props {
  count: number;
  /** The room that one item needs, in ems. */
  item: Size;
  /** The largest font size, in rems. */
  largest: number;
  children: (fit: Fit) => ComponentChildren;
}

/** Fills its place with text that is as large as it can be without scrolling. */
export function Fitted({ count, item, largest, children }: Props) {
  const [box, size] = useSize();
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  const fit = size && fitItems(count, size, item, largest * rem);
  return (
    <div ref={box} class="fitted" style={fit ? { fontSize: `${fit.font}px` } : {}}>
      {fit && children(fit)}
    </div>
  );
}

export interface Fit {
  columns: number;
  rows: number;
  /** The font size, in pixels. */
  font: number;
}

/**
 * The grid that shows that many items in a box with the largest text, up to `largest` pixels.
 * `item` is the room that one needs, in ems. Between grids that are as good, fewer columns win.
 */
function fitItems(count: number, box: Size, item: Size, largest: number): Fit {
  let best = { columns: 1, rows: 1, font: 0 };
  for (let columns = 1; columns <= Math.max(count, 1); columns++) {
    const rows = Math.max(Math.ceil(count / columns), 1);
    const font = Math.min(
      largest,
      box.width / columns / item.width,
      box.height / rows / item.height,
    );
    if (font > best.font) best = { columns, rows, font };
  }
  return best;
}
