import type { Card } from "./cards";

/** Move notation: `d`, `u`, `s`, or a transfer such as `rf`, `w2` or `03:4`. */
export type Move = string;

export const DRAW = "d";
export const UNDO = "u";
export const START_OVER = "s";

export const RESERVE = "r";
export const WASTE = "w";
export const FOUNDATION = "f";
export const COLUMNS = ["0", "1", "2", "3"] as const;

export type Column = (typeof COLUMNS)[number];
export type Source = typeof RESERVE | typeof WASTE | Column;
export type Target = typeof FOUNDATION | Column;

export const SOURCES: readonly Source[] = [RESERVE, WASTE, ...COLUMNS];
export const TARGETS: readonly Target[] = [FOUNDATION, ...COLUMNS];

/** The top `count` cards of one pile go to another. */
export interface Transfer {
  source: Source;
  target: Target;
  count: number;
}

/** The server's code for a broken rule, and after a dot its case, if it has several. */
type Fault =
  | "bad_notation"
  | "card_unknown"
  | "column_order"
  | "empty_stock"
  | "foundation_order.first"
  | "foundation_order.next"
  | "game_won"
  | "gap_needs_reserve"
  | "no_card.column"
  | "no_card.reserve"
  | "no_card.waste"
  | "no_passes"
  | "no_restart"
  | "no_undo.reserve"
  | "no_undo.start"
  | "one_card.source"
  | "one_card.target"
  | "part_of_column"
  | "same_pile";

/** A move against the rules. */
export class IllegalMove {
  constructor(
    readonly fault: Fault,
    /** For a fault of order: the card that a foundation needs, or the one that ends a column. */
    readonly card: Card = "",
  ) {}
}

export const isColumn = (pile: string): pile is Column => COLUMNS.includes(pile as Column);

export function notation({ source, target, count }: Transfer): Move {
  return source + target + (count > 1 ? `:${count}` : "");
}

/** Null for a draw, an undo, a restart, or text that is no move. */
export function parseTransfer(move: Move): Transfer | null {
  const match = /^([rw0-3])([f0-3])(?::([1-9][0-9]?))?$/.exec(move);
  if (!match) return null;
  return { source: match[1] as Source, target: match[2] as Target, count: Number(match[3] ?? 1) };
}
