import { layOutTable, type Size } from "../table/layout";

export const GAP = 8;
export const CAPTION = 28;
/** Narrower cards can't be read, so the grid scrolls instead. */
const SMALLEST_CARD = 16;
/** Height over width of a table in a grid that scrolls. */
const SHAPE = 0.78;
const NARROWEST = 160;

interface Grid {
  columns: number;
  rowHeight: number;
}

/** The grid that shows that many boards with the largest cards. */
export function fitGrid(count: number, { width, height }: Size): Grid {
  const share = (length: number, parts: number) => Math.floor((length + GAP) / parts - GAP);
  let best = { columns: 1, rowHeight: 0, card: 0 };
  for (let columns = 1; columns <= count; columns++) {
    const rowHeight = share(height, Math.ceil(count / columns));
    const table = { width: share(width, columns), height: rowHeight - CAPTION };
    const card = layOutTable(table, false).card.width;
    if (card > best.card && table.width >= NARROWEST) best = { columns, rowHeight, card };
  }
  if (best.card >= SMALLEST_CARD) return best;
  const columns = Math.min(count, Math.max(1, Math.floor((width + GAP) / (NARROWEST + GAP))));
  return { columns, rowHeight: Math.round(share(width, columns) * SHAPE) + CAPTION };
}
