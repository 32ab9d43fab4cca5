// Where the piles go in a box of any shape. Plans are in card widths; a layout is in pixels.

import type { Suit } from "../../engine/cards";
import type { Column } from "../../engine/moves";
import type { Size } from "../../widgets/useSize";

export interface Coordinates {
  x: number;
  y: number;
}

export type Box = Coordinates & Size;

export interface Layout extends Size {
  card: Size;
  largePrint: boolean;
  /** The space between two columns. */
  gap: number;
  foundations: Record<Suit, Box>;
  /** Each column's box reaches down as far as its cards may go. */
  columns: Record<Column, Box>;
  reserve: Box;
  stock: Box;
  /** Holds the whole fan, which runs across or down to fill it. */
  waste: Box;
  base: Box;
  /** Lies under the foundations, to set them apart from the columns. */
  tray: Box;
  undo: Box;
}

const TALL = 1.4;
const MARGIN = 0.1;
const RIM = 0.06;
const FOOT = 0.2;
const LABEL = 0.36;
const BUTTON = 0.66;
const FAN = 0.8;
const MAX_CARD_WIDTH = 150;
/** In pixels: the strips of a column of 25 cards, at the least height that can be read. */
const LONG_COLUMN = 24 * 9;

const card = (x: number, y: number): Box => ({ x, y, width: 1, height: TALL });

type Plan = Pick<Layout, "gap" | "reserve" | "stock" | "waste" | "base" | "undo"> & {
  firstColumn: Coordinates;
  foundation: (index: number) => Coordinates;
};

/** `plan` is given the width beyond `needs` that it should spread over, and the whole height. */
interface Arrangement {
  needs: Size;
  maxSlack: number;
  /** In pixels. Its cards are made no narrower than this for a long column's sake. */
  narrowest: number;
  plan: (slack: number, height: number) => Plan;
}

/** A phone held upright: the player's piles run down the side, the stock under the thumb. */
const upright: Arrangement = {
  needs: { width: 5.62, height: 8.4 },
  maxSlack: 0.7,
  narrowest: 48,
  plan(slack, height) {
    const gap = 0.08 + slack / 7;
    const left = MARGIN + slack / 14;
    const side = left + 4 + 5 * gap + 0.02;
    const air = Math.min((height - 8.4) / 8, 0.3);
    const second = MARGIN + TALL + 0.22 + air;
    const waste = second + TALL + LABEL + 0.14 + 2 * air;
    const stock = waste + TALL + FAN + 0.06 + air;
    return {
      gap,
      foundation: (i) => ({ x: left + i * (1 + gap), y: MARGIN + air / 2 }),
      firstColumn: { x: left, y: second },
      base: card(side, MARGIN + air / 2),
      reserve: card(side, second),
      waste: { ...card(side, waste), height: TALL + FAN - 0.1 },
      stock: card(side, stock),
      undo: { ...card(side, stock + TALL + LABEL + 2 * air), height: BUTTON },
    };
  },
};

/** A desk: the waste and the stock beside the foundations, the reserve beside the columns. */
const desk: Arrangement = {
  needs: { width: 8.1, height: 6.1 },
  maxSlack: 0.8,
  narrowest: 0, // So it gives way to `compact`, which fits the same box.
  plan(slack) {
    const gap = 0.12 + slack / 8;
    const left = 0.2 + slack / 8;
    const side = left + 4 + 4 * gap + 0.25;
    const edge = side + 1 + FAN + gap + 0.06;
    const second = 0.2 + TALL + LABEL + 0.08;
    return {
      gap,
      foundation: (i) => ({ x: left + i * (1 + gap), y: 0.2 }),
      firstColumn: { x: left, y: second },
      waste: { ...card(side, 0.2), width: 1 + FAN },
      stock: card(edge, 0.2),
      reserve: card(side, second),
      base: card(edge, second),
      undo: { ...card(edge, second + TALL + LABEL), height: 0.45 },
    };
  },
};

/** A small desk: the foundations run down one side, which leaves the columns the whole height. */
const compact: Arrangement = {
  needs: desk.needs,
  maxSlack: 0.8,
  narrowest: 48,
  plan(slack) {
    const gap = 0.09 + slack / 10;
    const left = MARGIN + slack / 10;
    const columns = left + 1.16 + gap;
    const side = columns + 4 + 4 * gap + 0.16;
    const edge = side + 1 + gap;
    return {
      gap,
      foundation: (i) => ({ x: left, y: 0.14 + i * (TALL + 0.08) }),
      firstColumn: { x: columns, y: 0.14 },
      reserve: card(side, 0.14),
      base: card(edge, 0.14),
      waste: { ...card(edge - FAN, 2.45), width: 1 + FAN },
      stock: card(edge, 4.15),
      undo: { ...card(side, 4.15 + TALL - BUTTON), height: BUTTON },
    };
  },
};

/** A wide phone on its side: the columns take the whole height, between the other piles. */
const low: Arrangement = {
  needs: { width: 10.2, height: 3.9 },
  maxSlack: 1,
  narrowest: 48,
  plan(slack) {
    const gap = 0.09 + slack / 14;
    const left = MARGIN + 0.05 + slack / 7;
    const columns = left + 2 + 2 * gap + 0.2 + slack / 7;
    const side = columns + 4 + 4 * gap + 0.2 + slack / 7;
    const edge = side + 1 + FAN + gap + 0.06;
    const second = 0.14 + TALL + LABEL + 0.14;
    return {
      gap,
      foundation: (i) => ({ x: left + (i % 2) * (1 + gap), y: 0.14 + (i >> 1) * (TALL + gap) }),
      firstColumn: { x: columns, y: 0.14 },
      base: { x: left, y: 0.2 + 2 * (TALL + gap), width: 2 + gap, height: 0.48 },
      reserve: card(side, 0.14),
      undo: { ...card(edge, 0.14), height: BUTTON },
      waste: { ...card(side, second), width: 1 + FAN },
      stock: card(edge, second),
    };
  },
};

/** The widest card with which an arrangement fits the box and leaves room for a long column. */
function widestCard({ needs, narrowest, plan }: Arrangement, { width, height }: Size): number {
  const besideStrips = plan(0, needs.height).firstColumn.y + TALL + FOOT;
  const readable = Math.max((height - LONG_COLUMN - 1) / besideStrips, narrowest);
  return Math.min(width / needs.width, height / needs.height, readable);
}

/** Takes the arrangement that gives the largest cards. The stock lies under the playing hand. */
export function layOutTable(
  { width, height }: Size,
  leftHanded: boolean,
  largePrint = false,
): Layout {
  const fit = (arrangement: Arrangement) => widestCard(arrangement, { width, height });
  const best = [upright, desk, compact, low].reduce((a, b) => (fit(b) > fit(a) ? b : a));
  const unit = Math.max(1, Math.min(Math.floor(fit(best)), MAX_CARD_WIDTH));
  const spare = width / unit - best.needs.width;
  const slack = Math.min(spare, best.maxSlack);
  const plan = best.plan(slack, height / unit);

  function place(box: Box): Box {
    const x = (box.x + (spare - slack) / 2) * unit;
    return {
      x: Math.round(leftHanded ? width - x - box.width * unit : x),
      y: Math.round(box.y * unit),
      width: Math.round(box.width * unit),
      height: Math.round(box.height * unit),
    };
  }
  // Mirrored or not, the columns are numbered from the left.
  function column(index: number): Box {
    const { x, y } = plan.firstColumn;
    const across = (leftHanded ? 3 - index : index) * (1 + plan.gap);
    return place({ x: x + across, y, width: 1, height: height / unit - FOOT - y });
  }
  function foundation(index: number): Box {
    const { x, y } = plan.foundation(index);
    return place(card(x, y));
  }

  const [first, last] = [plan.foundation(0), plan.foundation(3)];
  const tray = {
    x: first.x - RIM,
    y: first.y - RIM,
    width: last.x - first.x + 1 + 2 * RIM,
    height: last.y - first.y + TALL + 2 * RIM,
  };

  return {
    width,
    height,
    largePrint,
    tray: place(tray),
    card: { width: unit, height: Math.round(unit * TALL) },
    gap: plan.gap * unit,
    foundations: { S: foundation(0), H: foundation(1), C: foundation(2), D: foundation(3) },
    columns: { 0: column(0), 1: column(1), 2: column(2), 3: column(3) },
    reserve: place(plan.reserve),
    stock: place(plan.stock),
    waste: place(plan.waste),
    base: place(plan.base),
    undo: place(plan.undo),
  };
}
