// The table in words, for screen readers. A pile's name holds its caption, for voice control.
import { plural, t } from "@lingui/core/macro";
import { cardsIn, heightOf, isLegal, PART_OF_COLUMN } from "../../engine/board";
import { type Card, rankAbove, SUITS, type Suit } from "../../engine/cards";
import type { Game } from "../../engine/game";
import {
  DRAW,
  FOUNDATION,
  isColumn,
  parseTransfer,
  RESERVE,
  SOURCES,
  type Source,
  START_OVER,
  UNDO,
  WASTE,
} from "../../engine/moves";
import { VARIANTS } from "../../engine/variants";
import { variantTag } from "../../language/deals";
import { locale, sentences } from "../../language/format";
import type { Board } from "../../wire";
import { cardName, rankName } from "./cardNames";
import { whyIllegal } from "./faults";
import { type Grip, type Intent, targetsOf } from "./hand";

const columnNumber = (column: string): number => Number(column) + 1;

function targetName(target: string): string {
  const column = columnNumber(target);
  return isColumn(target)
    ? t({ message: `column ${column}`, comment: "One of the places in: It can go to {places}." })
    : t({ message: "the foundation", comment: "One of the places in: It can go to {places}." });
}

const asSentence = (label: string): string =>
  t({ message: `${label}.`, comment: "Ends a spoken label with a full stop." });

function describeReserve({ reserve_count: cards, reserve_top: top }: Board): string {
  if (!cards) return t`Reserve: ${plural(cards, { one: "# card", other: "# cards" })}`;
  if (!top) return t`Reserve: ${plural(cards, { one: "# card", other: "# cards" })}, turning over`;
  const card = cardName(top);
  return t`Reserve: ${plural(cards, { one: "# card", other: "# cards" })}, ${card} on top`;
}

export function describePile(board: Board, pile: Source): string {
  if (pile === RESERVE) return describeReserve(board);
  const held = cardsIn(board, pile);
  const top = held.at(-1);
  const card = top && cardName(top);
  if (pile === WASTE) return card ? t`Waste: ${card}` : t`Waste: empty`;
  const [column, cards] = [columnNumber(pile), held.length];
  if (!card) return t`Column ${column}: empty`;
  if (cards === 1) return t`Column ${column}: ${card}`;
  const firstCard = cardName(held[0] as Card);
  return t`Column ${column}: ${card}, ${plural(cards, { one: "# card", other: "# cards" })} from the ${firstCard}`;
}

export const turnsOver = (board: Board): boolean => !board.stock.length && isLegal(board, DRAW);

/** Which pass through the stock this is, where the variant limits them. */
export function passOf({ variant, passes_left }: Board): { pass: number; of: number } | null {
  const of = VARIANTS[variant].passes;
  return of === null ? null : { pass: of - (passes_left ?? 0), of };
}

export function describeStock(board: Board): string {
  const cards = board.stock.length;
  const limit = passOf(board);
  if (!limit)
    return turnsOver(board)
      ? t`Stock: empty, turn over the waste`
      : t`Stock: ${plural(cards, { one: "# card", other: "# cards" })}`;
  if (!isLegal(board, DRAW)) return t`Stock: used up, no passes left`;
  const { pass, of: passes } = limit;
  return turnsOver(board)
    ? t`Stock: empty, turn over the waste, pass ${pass} of ${passes}`
    : t`Stock: ${plural(cards, { one: "# card", other: "# cards" })}, pass ${pass} of ${passes}`;
}

export function describeFoundation(board: Board, suit: Suit): string {
  const height = heightOf(board, suit);
  const foundation = {
    S: t`Foundation of spades`,
    H: t`Foundation of hearts`,
    D: t`Foundation of diamonds`,
    C: t`Foundation of clubs`,
  }[suit];
  const rank = rankName(rankAbove(board.base, height));
  return height === 13 ? t`${foundation}: complete` : t`${foundation}: needs the ${rank}`;
}

export function describeBoard(board: Board): string {
  const rank = rankName(board.base);
  const labels = [
    variantTag(board.variant),
    t`Base rank ${rank}`,
    ...SOURCES.map((pile) => describePile(board, pile)),
    describeStock(board),
    ...SUITS.map((suit) => describeFoundation(board, suit)),
  ];
  return sentences(...labels.filter(Boolean).map(asSentence));
}

/** The whole table, for someone who only looks at it. */
export const describeTable = (label: string, board: Board): string =>
  sentences(asSentence(label), describeBoard(board));

export function nameGrip(board: Board, { source, count }: Grip): string {
  const card = cardsIn(board, source).at(-count);
  return card
    ? cardName(card)
    : t({ message: "card", comment: "Stands in for the name of a card that is still face down." });
}

export function describeGrip(board: Board, grip: Grip): string {
  const [card, others] = [nameGrip(board, grip), grip.count - 1];
  const places = new Intl.ListFormat(locale(), { type: "disjunction" }).format(
    targetsOf(board, grip).map(targetName),
  );
  return sentences(
    others
      ? t`Holding the ${card} and ${plural(others, { one: "# more", other: "# more" })}.`
      : t`Holding the ${card}.`,
    places && t`It can go to ${places}.`,
  );
}

/** What a player who holds cards, or has picked a column, should do next. */
export function describeChoice(board: Board, { held, aim, reminded, skipped }: Intent): string {
  if (skipped) return whyIllegal(PART_OF_COLUMN);
  if (aim) {
    const column = columnNumber(aim);
    return t`Choose a card for column ${column}.`;
  }
  if (!held || !targetsOf(board, held).length) return "";
  const card = nameGrip(board, held);
  return reminded
    ? t`The ${card} is not played yet. Choose a lit place.`
    : t`Choose a lit place for the ${card}.`;
}

function describeDraw(board: Board): string {
  const stock = asSentence(describeStock(board));
  if (!board.waste.length) return sentences(t`Waste turned over.`, stock);
  const cards = board.stock.length;
  return sentences(
    asSentence(describePile(board, WASTE)),
    isLegal(board, DRAW)
      ? plural(cards, { one: "# in the stock.", other: "# in the stock." })
      : stock,
  );
}

/** Names the card that is on the foundations now and was not on the earlier board. */
function describeSending({ board, cards }: Game, before: Board): string {
  const suit = SUITS.find((suit) => heightOf(board, suit) > heightOf(before, suit));
  const card = suit && cardName(rankAbove(board.base, heightOf(board, suit) - 1) + suit);
  return sentences(
    card && t({ message: `${card} up.`, comment: "The card has gone to its foundation." }),
    plural(cards, { one: "# on the foundations.", other: "# on the foundations." }),
  );
}

function describeBuilding(board: Board, landed: Grip): string {
  const [card, column] = [nameGrip(board, landed), columnNumber(landed.source)];
  return t`${card} to column ${column}.`;
}

/** What has happened since an earlier point of the game, and what that uncovered. */
export function describeMove(game: Game, { board: before, seq }: Game): string {
  const { board, moves, won } = game;
  const move = moves.at(-1) ?? "";
  if (won) return t`All 52 cards are on the foundations. The game is won.`;
  // In a run that was taken over, the inherited moves follow the restart.
  if (moves.includes(START_OVER, seq))
    return sentences(
      t({ message: "Restarted.", comment: "The same deal was started over." }),
      describeBoard(board),
    );
  if (move === DRAW) return describeDraw(board);
  const transfer = parseTransfer(move);
  if (!transfer)
    return sentences(
      move === UNDO && t({ message: "Undone.", comment: "A move was taken back." }),
      describeBoard(board),
    );
  const { source, target, count } = transfer;
  const result =
    target === FOUNDATION
      ? describeSending(game, before)
      : describeBuilding(board, { source: target, count });
  if (isColumn(source) && board.reserve_count < before.reserve_count) {
    const [card, column] = [nameGrip(board, { source, count: 1 }), columnNumber(source)];
    return sentences(
      result,
      t`The ${card} fills column ${column}.`,
      asSentence(describeReserve(board)),
    );
  }
  return sentences(result, asSentence(describePile(board, source)));
}
