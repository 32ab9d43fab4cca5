// One position, and the moves that lead from it to the next. The server's engine is the original.
import type { Board } from "../wire";
import { buildsOn, type Card, rankAbove, rankOf, SUITS, type Suit, suitOf } from "./cards";
import {
  COLUMNS,
  type Column,
  DRAW,
  FOUNDATION,
  IllegalMove,
  isColumn,
  type Move,
  parseTransfer,
  RESERVE,
  type Source,
  type Transfer,
} from "./moves";
import { VARIANTS, type VariantName } from "./variants";

export const RESERVE_SIZE = 13;

export const PART_OF_COLUMN = new IllegalMove("part_of_column");
const CARD_UNKNOWN = new IllegalMove("card_unknown");

export function layOut(deck: readonly Card[], variant: VariantName = "standard"): Board {
  const { passes } = VARIANTS[variant];
  const [first = "", ...rest] = deck.slice(RESERVE_SIZE);
  return {
    base: rankOf(first),
    foundations: Object.fromEntries(SUITS.map((suit) => [suit, Number(suit === suitOf(first))])),
    columns: rest.slice(0, COLUMNS.length).map((card) => [card]),
    reserve_count: RESERVE_SIZE,
    reserve_top: deck[RESERVE_SIZE - 1] ?? null,
    stock: rest.slice(COLUMNS.length),
    waste: [],
    variant,
    passes_left: passes === null ? null : passes - 1,
  };
}

export const drawSize = (board: Board): number => VARIANTS[board.variant].draw;

/** Whether the variant lets that many cards of a pile move together. */
export function canLift(board: Board, source: Source, count: number): boolean {
  const part = isColumn(source) && count > 1 && count < cardsIn(board, source).length;
  return !part || VARIANTS[board.variant].splits_columns;
}

export const heightOf = (board: Board, suit: Suit): number => board.foundations[suit] ?? 0;

export function foundationCards(board: Board): number {
  return SUITS.reduce((sum, suit) => sum + heightOf(board, suit), 0);
}

/** The face-up cards of a pile, bottom first. */
export function cardsIn(board: Board, source: Source): readonly Card[] {
  if (isColumn(source)) return board.columns[Number(source)] ?? [];
  if (source === RESERVE) return board.reserve_top ? [board.reserve_top] : [];
  return board.waste;
}

/** The board after a draw or a transfer. Taking a reserve card leaves the next one unknown. */
export function play(board: Board, move: Move): Board | IllegalMove {
  if (move === DRAW) return draw(board);
  const transfer = parseTransfer(move);
  if (!transfer) return new IllegalMove("bad_notation");
  const { source, target, count } = transfer;
  if (source === target) return new IllegalMove("same_pile");
  const rest = take(board, transfer);
  if (rest instanceof IllegalMove) return rest;
  const cards = cardsIn(board, source).slice(-count) as [Card, ...Card[]];
  const after = target === FOUNDATION ? found(rest, cards) : build(rest, cards, source, target);
  return after instanceof IllegalMove || !isColumn(source) ? after : fillGap(after, source);
}

/** A move that empties a column is legal even if it must wait for the card that fills the gap. */
export function isLegal(board: Board, move: Move): boolean {
  const after = play(board, move);
  return !(after instanceof IllegalMove) || (after === CARD_UNKNOWN && !move.startsWith(RESERVE));
}

function draw(board: Board): Board | IllegalMove {
  const { stock, waste } = board;
  if (stock.length) {
    const size = drawSize(board);
    return { ...board, stock: stock.slice(size), waste: [...waste, ...stock.slice(0, size)] };
  }
  if (!waste.length) return new IllegalMove("empty_stock");
  if (board.passes_left === 0) return new IllegalMove("no_passes");
  const passes_left = board.passes_left === null ? null : board.passes_left - 1;
  return { ...board, stock: waste, waste: [], passes_left };
}

function take(board: Board, { source, count }: Transfer): Board | IllegalMove {
  const cards = cardsIn(board, source);
  if (isColumn(source)) {
    if (count > cards.length) return new IllegalMove("no_card.column");
    if (!canLift(board, source, count)) return PART_OF_COLUMN;
    return withColumn(board, source, cards.slice(0, -count));
  }
  if (count > 1) return new IllegalMove("one_card.source");
  if (source === RESERVE) {
    if (!board.reserve_count) return new IllegalMove("no_card.reserve");
    if (!cards.length) return CARD_UNKNOWN;
    return { ...board, reserve_count: board.reserve_count - 1, reserve_top: null };
  }
  if (!cards.length) return new IllegalMove("no_card.waste");
  return { ...board, waste: cards.slice(0, -1) };
}

function found(board: Board, [card, ...others]: [Card, ...Card[]]): Board | IllegalMove {
  if (others.length) return new IllegalMove("one_card.target");
  const suit = suitOf(card);
  const height = heightOf(board, suit);
  const wanted = rankAbove(board.base, height) + suit;
  if (card !== wanted) {
    return new IllegalMove(height ? "foundation_order.next" : "foundation_order.first", wanted);
  }
  return { ...board, foundations: { ...board.foundations, [suit]: height + 1 } };
}

function build(
  board: Board,
  cards: [Card, ...Card[]],
  source: Source,
  target: Column,
): Board | IllegalMove {
  const column = cardsIn(board, target);
  const parent = column.at(-1);
  if (!parent && board.reserve_count && source !== RESERVE)
    return new IllegalMove("gap_needs_reserve");
  if (parent && !buildsOn(cards[0], parent)) return new IllegalMove("column_order", parent);
  return withColumn(board, target, [...column, ...cards]);
}

function fillGap(board: Board, column: Column): Board | IllegalMove {
  const fills = VARIANTS[board.variant].fills_gaps && board.reserve_count;
  return fills && !cardsIn(board, column).length ? play(board, RESERVE + column) : board;
}

function withColumn(board: Board, column: Column, cards: Card[]): Board {
  return { ...board, columns: board.columns.with(Number(column), cards) };
}
