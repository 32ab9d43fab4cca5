// What the table can work out for the player. The engine itself never makes a move.
import { cardsIn, DRAW_SIZE, foundationCards, heightOf, isLegal, play } from "../engine/board";
import { type Card, DECK_SIZE, isRed, RANKS, rankOf, SUITS } from "../engine/cards";
import type { Game } from "../engine/game";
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
} from "../engine/moves";
import type { Board } from "../wire";

/** Whether the cards that could lie on this one are up already. Heights count from the base. */
export function isSafe(board: Board, card: Card): boolean {
  const height = (RANKS.indexOf(rankOf(card)) - RANKS.indexOf(board.base) + 13) % 13;
  // As with Aces and twos in other games, the first two ranks always count as safe.
  if (height <= 1) return true;
  const others = SUITS.filter((suit) => isRed(card) !== isRed(board.base + suit));
  return others.every((suit) => heightOf(board, suit) >= height);
}

interface Conveniences {
  fillGaps: boolean;
  sendSafeCards: boolean;
}

/** The next move that the player's options ask for. None follows an undo, or it would redo it. */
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

/** The moves that win by only drawing and sending cards up, or null if those don't reach 52. */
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

/** Whether a full pass of the stock has gone by with no card played. It proves no dead end. */
export function passedWithoutPlay({ board, moves, won }: Game): boolean {
  const draws = moves.length - 1 - moves.findLastIndex((move) => move !== DRAW);
  const pass = Math.ceil((board.stock.length + board.waste.length) / DRAW_SIZE);
  // A pass that began midway also takes one click to turn the waste over.
  const turn = pass && draws < moves.length ? 1 : 0;
  return !won && draws >= pass + turn && !automaticFinish(board);
}
