// The table in words, for screen readers. A pile's name holds its caption, for voice control.
import { cardsIn, heightOf, isLegal, PART_OF_COLUMN } from "../engine/board";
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
import { VARIANTS, variantTag } from "../engine/variants";
import { count } from "../ui/format";
import type { Board } from "../wire";
import { type Grip, type Intent, targetsOf } from "./hand";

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

export const turnsOver = (board: Board): boolean => !board.stock.length && isLegal(board, DRAW);

/** Which pass through the stock this is, where the variant limits them. */
export function passOf({ variant, passes_left }: Board): { pass: number; of: number } | null {
  const of = VARIANTS[variant].passes;
  return of === null ? null : { pass: of - (passes_left ?? 0), of };
}

export function describeStock(board: Board): string {
  const held = turnsOver(board) ? "empty, turn over the waste" : count(board.stock.length, "card");
  const limit = passOf(board);
  if (!limit) return `Stock: ${held}`;
  if (!isLegal(board, DRAW)) return "Stock: used up, no passes left";
  return `Stock: ${held}, pass ${limit.pass} of ${limit.of}`;
}

export function describeFoundation(board: Board, suit: Suit): string {
  const height = heightOf(board, suit);
  const next = height === 13 ? "complete" : `needs the ${rankName(rankAbove(board.base, height))}`;
  return `Foundation of ${SUIT_NAMES[suit]}: ${next}`;
}

export function describeBoard(board: Board): string {
  return `${[
    variantTag(board.variant),
    `Base rank ${rankName(board.base)}`,
    ...SOURCES.map((pile) => describePile(board, pile)),
    describeStock(board),
    ...SUITS.map((suit) => describeFoundation(board, suit)),
  ]
    .filter(Boolean)
    .join(". ")}.`;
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

/** What a player who holds cards, or has picked a column, should do next. */
export function describeChoice(board: Board, { held, aim, reminded, skipped }: Intent): string {
  if (skipped) return PART_OF_COLUMN.reason;
  if (aim) return `Choose a card for ${columnName(aim)}.`;
  if (!held || !targetsOf(board, held).length) return "";
  const card = nameGrip(board, held);
  return reminded
    ? `The ${card} is not played yet. Choose a lit place.`
    : `Choose a lit place for the ${card}.`;
}

/** The card that is on the foundations now and was not on the earlier board. */
function nameSentUp(board: Board, before: Board): string {
  const suit = SUITS.find((suit) => heightOf(board, suit) > heightOf(before, suit));
  return suit ? cardName(rankAbove(board.base, heightOf(board, suit) - 1) + suit) : "Card";
}

/** What the last move did, and what it uncovered. */
export function describeMove({ board, moves, cards, won }: Game, before: Board): string {
  const move = moves.at(-1) ?? "";
  if (won) return "All 52 cards are on the foundations. The game is won.";
  if (move === DRAW) {
    if (!board.waste.length) return `Waste turned over. ${describeStock(board)}.`;
    const left = isLegal(board, DRAW) ? `${board.stock.length} in the stock` : describeStock(board);
    return `${describePile(board, WASTE)}. ${left}.`;
  }
  const transfer = parseTransfer(move);
  if (!transfer) return `${move === UNDO ? "Undone. " : ""}${describeBoard(board)}`;
  const { source, target, count } = transfer;
  const result =
    target === FOUNDATION
      ? `${nameSentUp(board, before)} up. ${cards} on the foundations`
      : `${nameGrip(board, { source: target, count })} to ${columnName(target)}`;
  if (isColumn(source) && board.reserve_count < before.reserve_count) {
    const filler = nameGrip(board, { source, count: 1 });
    return `${result}. The ${filler} fills ${columnName(source)}. ${describePile(board, RESERVE)}.`;
  }
  return `${result}. ${describePile(board, source)}.`;
}
