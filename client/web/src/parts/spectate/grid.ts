import type { Size } from "../../widgets/useSize";
import { layOutTable } from "../table/layout";

export const GAP = 8;
export const CAPTION = 28;
/** A live board has a second line, which says whether it is held. */
export const LIVE_CAPTION = 42;
/** Narrower cards can't be read, so the grid scrolls instead. */
const SMALLEST_CARD = 16;
/** Height over width of a table in a grid that scrolls. */
const SHAPE = 0.78;
const NARROWEST = 160;
/** A card this wide can be followed at a glance. */
const LARGE_CARD = 42;

interface Grid {
  columns: number;
  rowHeight: number;
  /** The width of a card, or 0 in a grid that scrolls. */
  card: number;
}

/** The grid that shows that many boards with the largest cards. */
export function fitGrid(count: number, { width, height }: Size, caption = CAPTION): Grid {
  const share = (length: number, parts: number) => Math.floor((length + GAP) / parts - GAP);
  let best = { columns: 1, rowHeight: 0, card: 0 };
  for (let columns = 1; columns <= count; columns++) {
    const rowHeight = share(height, Math.ceil(count / columns));
    const table = { width: share(width, columns), height: rowHeight - caption };
    const card = layOutTable(table, false).card.width;
    if (card > best.card && table.width >= NARROWEST) best = { columns, rowHeight, card };
  }
  if (best.card >= SMALLEST_CARD) return best;
  const columns = Math.min(count, Math.max(1, Math.floor((width + GAP) / (NARROWEST + GAP))));
  return { columns, rowHeight: Math.round(share(width, columns) * SHAPE) + caption, card: 0 };
}

/** How many live boards, up to `most`, fit with large cards. One is shown whatever its size. */
export function largeBoards(most: number, size: Size): number {
  return most <= 1 || fitGrid(most, size, LIVE_CAPTION).card >= LARGE_CARD
    ? most
    : largeBoards(most - 1, size);
}
