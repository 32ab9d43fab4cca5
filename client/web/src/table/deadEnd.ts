// When to suggest that the player finishes.
import { cardsIn, DRAW_SIZE, isLegal, play } from "../engine/board";
import type { Card } from "../engine/cards";
import type { Game } from "../engine/game";
import {
  COLUMNS,
  DRAW,
  FOUNDATION,
  IllegalMove,
  isColumn,
  notation,
  RESERVE,
  TARGETS,
  WASTE,
} from "../engine/moves";
import type { Board } from "../wire";
import { gripsFor } from "./hand";

/** Whether the player has looked through the whole stock in vain, and missed nothing. */
export function isStuck(game: Game): boolean {
  return !game.won && passedWithoutPlay(game) && isDeadEnd(game.board);
}

function passedWithoutPlay({ board, moves }: Game): boolean {
  const draws = moves.length - 1 - moves.findLastIndex((move) => move !== DRAW);
  const pass = drawsInPass(board);
  // A pass that began midway also takes one click to turn the waste over.
  const turn = pass && draws < moves.length ? 1 : 0;
  return draws >= pass + turn;
}

const drawsInPass = ({ stock, waste }: Board) =>
  Math.ceil((stock.length + waste.length) / DRAW_SIZE);

/**
 * Whether no card can go up or leave the reserve or the waste, however the player draws and moves
 * cards between columns. It reads no hidden card.
 */
export function isDeadEnd(start: Board): boolean {
  if (start.reserve_count && !start.reserve_top) return false;
  const inReach = wasteCardsInReach(start);
  // A map's iterator also visits the entries that are added on the way.
  const boards = new Map([[JSON.stringify(start.columns), start]]);
  for (const board of boards.values()) {
    if (gripsFor(board, FOUNDATION).length || canPlay(board, RESERVE)) return false;
    if (inReach.some((card) => canPlay({ ...board, waste: [card] }, WASTE))) return false;
    for (const next of afterColumnMoves(board)) boards.set(JSON.stringify(next.columns), next);
  }
  return true;
}

const canPlay = (board: Board, source: string) =>
  TARGETS.some((target) => isLegal(board, source + target));

/** The cards that drawing brings to the top of the waste, in the rest of this pass or the next. */
function wasteCardsInReach(start: Board): Card[] {
  const cards: Card[] = [];
  let board: Board | IllegalMove = start;
  for (let draws = 2 * drawsInPass(start) + 1; draws >= 0; draws--) {
    if (board instanceof IllegalMove) break;
    cards.push(...cardsIn(board, WASTE).slice(-1));
    board = play(board, DRAW);
  }
  return cards;
}

function afterColumnMoves(board: Board): Board[] {
  return COLUMNS.flatMap((target) =>
    gripsFor(board, target)
      .filter(({ source }) => isColumn(source))
      .map((grip) => play(board, notation({ ...grip, target })) as Board),
  );
}
