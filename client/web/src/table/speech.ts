// The table in words, for screen readers. A pile's name holds its caption, for voice control.
import { cardsIn, heightOf } from "../engine/board";
import {
  type Card,
  cardName,
  rankAbove,
  rankName,
  SUIT_NAMES,
  SUITS,
  type Suit,
} from "../engine/cards";
import type { Game } from "../engine/game";
import {
  DRAW,
  FOUNDATION,
  isColumn,
  parseTransfer,
  RESERVE,
  SOURCES,
  type Source,
  UNDO,
  WASTE,
} from "../engine/moves";
import { count } from "../ui/format";
import type { Board } from "../wire";
import { type Grip, targetsOf } from "./hand";

const columnName = (column: string) => `column ${Number(column) + 1}`;
const targetName = (target: string) => (isColumn(target) ? columnName(target) : "the foundation");

export function describePile(board: Board, pile: Source): string {
  const cards = cardsIn(board, pile);
  const top = cards.at(-1);
  if (pile === RESERVE) {
    const held = `Reserve: ${count(board.reserve_count, "card")}`;
    if (!board.reserve_count) return held;
    return `${held}, ${top ? `${cardName(top)} on top` : "turning over"}`;
  }
  const name = pile === WASTE ? "Waste" : `Column ${Number(pile) + 1}`;
  if (!top) return `${name}: empty`;
  if (pile === WASTE || cards.length === 1) return `${name}: ${cardName(top)}`;
  return `${name}: ${cardName(top)}, ${cards.length} cards from the ${cardName(cards[0] as Card)}`;
}

export function describeStock({ stock, waste }: Board): string {
  const turnsOver = !stock.length && waste.length;
  return turnsOver ? "Stock: empty, turn over the waste" : `Stock: ${count(stock.length, "card")}`;
}

export function describeFoundation(board: Board, suit: Suit): string {
  const height = heightOf(board, suit);
  const next = height === 13 ? "complete" : `needs the ${rankName(rankAbove(board.base, height))}`;
  return `Foundation of ${SUIT_NAMES[suit]}: ${next}`;
}

export function describeBoard(board: Board): string {
  return `${[
    `Base rank ${rankName(board.base)}`,
    ...SOURCES.map((pile) => describePile(board, pile)),
    describeStock(board),
    ...SUITS.map((suit) => describeFoundation(board, suit)),
  ].join(". ")}.`;
}

export function nameGrip(board: Board, { source, count }: Grip): string {
  const card = cardsIn(board, source).at(-count);
  return card ? cardName(card) : "card";
}

export function describeGrip(board: Board, grip: Grip): string {
  const others = grip.count > 1 ? ` and ${grip.count - 1} more` : "";
  const targets = targetsOf(board, grip).map(targetName).join(" or ");
  return `Holding the ${nameGrip(board, grip)}${others}.${targets && ` It can go to ${targets}.`}`;
}

/** What the last move did, and what it uncovered. */
export function describeMove({ board, moves, cards, won }: Game): string {
  const move = moves.at(-1) ?? "";
  if (won) return "All 52 cards are on the foundations. You won.";
  if (move === DRAW) {
    if (!board.waste.length) return `Waste turned over. ${describeStock(board)}.`;
    return `${describePile(board, WASTE)}. ${board.stock.length} in the stock.`;
  }
  const transfer = parseTransfer(move);
  if (!transfer) return `${move === UNDO ? "Undone. " : ""}${describeBoard(board)}`;
  const { source, target, count } = transfer;
  const result =
    target === FOUNDATION
      ? `${cards} on the foundations`
      : `${nameGrip(board, { source: target, count })} to ${columnName(target)}`;
  return `${result}. ${describePile(board, source)}.`;
}
