// Where each card lies in a layout, and what lies at a point.
import { cardsIn, drawSize, heightOf } from "../../engine/board";
import { type Card, rankAbove, SUITS } from "../../engine/cards";
import type { Game } from "../../engine/game";
import {
  COLUMNS,
  type Column,
  DRAW,
  FOUNDATION,
  RESERVE,
  type Source,
  type Target,
  WASTE,
} from "../../engine/moves";
import type { Board } from "../../wire";
import type { Box, Coordinates, Layout } from "./layout";

/** The stock is named `d`, after the move that a tap on it makes. */
export const STOCK = DRAW;
export type Pile = Source | Target | typeof STOCK;

export interface Placement extends Coordinates {
  /** Names one element for the whole game. Reserve cards go by position, as they start unknown. */
  key: string;
  card: Card | null;
  pile: Pile;
  /** From the bottom of the pile. */
  index: number;
  /** How many cards lie on it. */
  depth: number;
  /** `edge` shows only its left side; `buried` is wholly covered. */
  look: "back" | "face" | "edge" | "buried";
  /** Below 1, the rank and suit shrink to fit the strip that shows. */
  squeeze?: number;
  /**
   * The card is hidden and will stay so, and is not drawn, since every drawn card slows each frame.
   */
  unseen?: boolean;
}

/** A card of a pile, given as the number of cards from it to the top. Zero means the empty felt. */
export interface Spot {
  pile: Pile;
  count: number;
}

/** The waste has room to show this many cards. */
const FAN = 3;

/** In card widths: the strip at the top of a card that holds its rank and suit. */
const fullStrip = ({ largePrint }: Layout) => (largePrint ? 0.54 : 0.33);
/** A column with room to spare shows this much more of each card. */
const AIR = 0.035;

/** The strip of each covered card that shows. It narrows so that any column fits. */
export function columnStep(layout: Layout, cards: number): number {
  const room = layout.columns[0].height - layout.card.height;
  return Math.min(layout.card.width * (fullStrip(layout) + AIR), room / Math.max(cards - 1, 1));
}

export function placeCards({ board, uncovered, opening }: Game, layout: Layout): Placement[] {
  const placements: Placement[] = [];
  function lay(
    pile: Pile,
    cards: readonly (Card | null)[],
    at: (
      index: number,
      depth: number,
    ) => Coordinates & Pick<Placement, "look" | "squeeze" | "unseen">,
  ): void {
    cards.forEach((card, index) => {
      const depth = cards.length - 1 - index;
      const fromReserve = card ? uncovered.indexOf(card) : opening.reserve_count - 1 - index;
      const key = card && fromReserve < 0 ? card : `reserve${fromReserve}`;
      const { x, y, ...shows } = at(index, depth);
      placements.push({
        key,
        card,
        pile,
        index,
        depth,
        x: Math.round(x),
        y: Math.round(y),
        ...shows,
      });
    });
  }
  // A face-down pile stands higher the more cards it has.
  const stacked = (box: Box, steps: number) => ({
    x: box.x,
    y: box.y - Math.floor(steps) * layout.card.width * 0.022,
  });

  const reserve = Array.from({ length: board.reserve_count }, (_, i) =>
    i === board.reserve_count - 1 ? board.reserve_top : null,
  );
  lay(RESERVE, reserve, (i, depth) => ({
    x: layout.reserve.x,
    y: layout.reserve.y + Math.min(Math.ceil(depth / 3), 4) * layout.card.width * 0.026,
    look: reserve[i] ? "face" : "back",
    unseen: i > 0 && depth > 0 && depth % 3 !== 1,
  }));
  lay(STOCK, board.stock.toReversed(), (i, depth) => ({
    ...stacked(layout.stock, i / 9),
    look: "back",
    unseen: i % 9 > 0 && i >= FAN && depth >= FAN,
  }));
  lay(WASTE, board.waste, (_, depth) => fan(layout, board, depth));
  for (const suit of SUITS) {
    const cards = Array.from(
      { length: heightOf(board, suit) },
      (_, i) => rankAbove(board.base, i) + suit,
    );
    lay(FOUNDATION, cards, (_, depth) => ({
      ...layout.foundations[suit],
      look: depth > 1 ? "buried" : "face",
      unseen: depth > 1,
    }));
  }
  for (const column of COLUMNS) {
    const { x, y } = layout.columns[column];
    const cards = cardsIn(board, column);
    const step = columnStep(layout, cards.length);
    const squeeze = Math.min(Math.max(step / (layout.card.width * fullStrip(layout)), 0.3), 1);
    lay(column, cards, (i, depth) => ({
      x,
      y: y + i * step,
      look: "face",
      squeeze: depth ? squeeze : 1,
    }));
  }
  return placements;
}

/** The waste shows as many cards as a draw turns, at the end of its place where a fan would end. */
function fan({ waste, card }: Layout, board: Board, depth: number) {
  const showing = drawSize(board);
  const place = Math.max(Math.min(board.waste.length, showing) - 1 - depth, 0);
  const along = showing > 1 ? place / (showing - 1) : 1;
  const covered = waste.width > card.width ? "edge" : "face";
  return {
    x: waste.x + along * (waste.width - card.width),
    y: waste.y + along * (waste.height - card.height),
    look: depth >= showing ? "buried" : depth ? covered : "face",
    unseen: depth >= 2 * FAN,
  } as const;
}

/** How far a point is from a box: zero inside it. */
export function distance({ x, y }: Coordinates, box: Box): number {
  const across = Math.max(box.x - x, x - box.x - box.width, 0);
  return Math.hypot(across, Math.max(box.y - y, y - box.y - box.height, 0));
}

/** Reads the layout rather than the page, so a card in flight can be played where it will land. */
export function spotAt(board: Board, layout: Layout, point: Coordinates): Spot | null {
  const reach = Math.max(layout.gap / 2 + 1, layout.card.width * 0.06);
  const near = (box: Box) => distance(point, box) <= reach;
  if (near(layout.stock)) return { pile: STOCK, count: 0 };
  if (near(layout.waste)) return { pile: WASTE, count: Math.min(board.waste.length, 1) };
  if (near(layout.reserve)) return { pile: RESERVE, count: Math.min(board.reserve_count, 1) };
  if (Object.values(layout.foundations).some(near)) return { pile: FOUNDATION, count: 0 };
  const column = COLUMNS.find((name) => near({ ...layout.columns[name], height: layout.height }));
  return column ? { pile: column, count: countAt(board, layout, column, point.y) } : null;
}

function countAt(board: Board, layout: Layout, column: Column, y: number): number {
  const cards = cardsIn(board, column).length;
  const step = columnStep(layout, cards);
  const down = Math.max(y - layout.columns[column].y, 0);
  if (!cards || down > (cards - 1) * step + layout.card.height) return 0;
  return Math.max(cards - Math.floor(down / step), 1);
}

/** The box of the card that a column shows on top, or of its empty place. */
export function topOf(board: Board, layout: Layout, column: Column): Box {
  const cards = cardsIn(board, column).length;
  const { x, y } = layout.columns[column];
  return { x, y: y + Math.max(cards - 1, 0) * columnStep(layout, cards), ...layout.card };
}
