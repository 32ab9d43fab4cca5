// What the table can work out for the player. The engine itself never makes a move.
import { cardsIn, foundationCards, heightOf, isLegal, play } from "../../engine/board";
import {
  buildsOn,
  type Card,
  DECK_SIZE,
  RANKS,
  rankAbove,
  rankOf,
  SUITS,
  suitOf,
} from "../../engine/cards";
import type { Game } from "../../engine/game";
import {
  COLUMNS,
  DRAW,
  FOUNDATION,
  IllegalMove,
  type Move,
  RESERVE,
  SOURCES,
  UNDO,
  WASTE,
} from "../../engine/moves";
import type { Board } from "../../wire";

/**
 * Whether a card can go up without losing a win.
 *
 * All that a card does in a column is hold one of its two children: the cards of the other colour
 * and one rank lower. If neither can need it, any winning line still wins with this card's own
 * moves left out. A child doesn't need it if the child is up, or if its foundation is ready for it
 * and it is safe in turn, for then it can go up whenever the line would have laid it here.
 *
 * Columns wrap, so the children of a base card are of the last rank. Unlike an Ace in other
 * games, a base card is therefore seldom safe.
 */
export function isSafe(board: Board, card: Card): boolean {
  const children = SUITS.map((suit) => rankAbove(rankOf(card), -1) + suit);
  return children
    .filter((child) => buildsOn(child, card))
    .every((child) => {
      const before = cardsDueBefore(board, child);
      return before < 0 || (before === 0 && isSafe(board, child));
    });
}

/** How many cards of its suit must go up before this one can. It is negative once the card is up. */
function cardsDueBefore(board: Board, card: Card): number {
  const steps = RANKS.indexOf(rankOf(card)) - RANKS.indexOf(board.base);
  return ((steps + RANKS.length) % RANKS.length) - heightOf(board, suitOf(card));
}

interface Conveniences {
  fillGaps: boolean;
  sendSafeCards: boolean;
}

/**
 * The next move that the player's options ask for. None follows an undo, or it would redo it.
 *
 * Filling a gap loses no win. No other card may use the gap while the reserve lasts, and from
 * there the card can still go wherever it could have gone from the reserve.
 */
export function convenientMove({ board, moves }: Game, options: Conveniences): Move | null {
  if (moves.at(-1) === UNDO) return null;
  // Never from the waste: taking a card there changes which cards every later pass shows.
  const safe = SOURCES.filter((source) => {
    const card = cardsIn(board, source).at(-1);
    return options.sendSafeCards && source !== WASTE && card && isSafe(board, card);
  });
  const gaps = COLUMNS.filter((column) => options.fillGaps && !cardsIn(board, column).length);
  const wanted = [
    ...safe.map((source) => source + FOUNDATION),
    ...gaps.map((gap) => RESERVE + gap),
  ];
  return wanted.find((move) => isLegal(board, move)) ?? null;
}

/**
 * The moves that win by only drawing and sending cards up, or null if those don't reach 52. They
 * are played through here first, with no card hidden, so they can't fail.
 */
export function automaticFinish(start: Board): Move[] | null {
  if (start.reserve_count) return null;
  const moves: Move[] = [];
  let board = start;
  let turnovers = 0;
  while (foundationCards(board) < DECK_SIZE) {
    const up = SOURCES.map((source) => source + FOUNDATION).find((move) => isLegal(board, move));
    if (up) turnovers = 0;
    else if (!board.stock.length) turnovers += 1;
    const next = play(board, up ?? DRAW);
    if (next instanceof IllegalMove || turnovers > 1) return null;
    moves.push(up ?? DRAW);
    board = next;
  }
  return moves.length ? moves : null;
}
