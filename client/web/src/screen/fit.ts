import type { Size } from "../table/layout";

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
export function fitItems(count: number, box: Size, item: Size, largest: number): Fit {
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
