// Proves a dead end: that no sequence of moves raises the score or uncovers a reserve card.
// It reads only the board, which holds no face-down reserve card.
import { cardsIn, foundationCards, heightOf, play } from "../../engine/board";
import { buildsOn, type Card, rankAbove, rankOf, SUITS, suitOf } from "../../engine/cards";
import { Game } from "../../engine/game";
import {
  COLUMNS,
  DRAW,
  FOUNDATION,
  IllegalMove,
  isColumn,
  notation,
  RESERVE,
  type Source,
  UNDO,
  WASTE,
} from "../../engine/moves";
import type { Board } from "../../wire";

/** This bounds the memory and the battery that one search can use. Past it, nothing is said. */
const MOST_STEPS = 40_000;

export interface DeadEnd {
  /** How many undos lead to the latest position with a way on, or 0 if none do. */
  undos: number;
  /** Whether the opening has a way on, so that starting over can help. */
  restartHelps: boolean;
}

/** A search yields after each small step, so that its caller can pause it for the player's input. */
export type Search<T> = Generator<void, T>;

/** The dead end that the game is in, if what the player has seen proves one. */
export function* findDeadEnd(game: Game): Search<DeadEnd | null> {
  const { board, best } = game;
  if (game.won || (board.reserve_count && !board.reserve_top)) return null;
  const dead = new Set<string>();
  if (!(yield* hasSeenStock(game)) || (yield* hasWayOn(board, best, dead)) !== false) return null;
  const undos = yield* undosToWayOn(game, dead);
  return { undos, restartHelps: (yield* hasWayOn(game.opening, best)) !== false };
}

/** The board lists the stock's cards, but the player knows them only after turning them all. */
function* hasSeenStock({ opening, rules, uncovered, moves }: Game): Search<boolean> {
  let game = Game.deal(opening, rules, uncovered);
  for (const move of moves) {
    if (!game.board.stock.length) break;
    game = game.replay([move]).game;
    yield;
  }
  return !game.board.stock.length;
}

function* undosToWayOn(game: Game, dead: Set<string>): Search<number> {
  let earlier = game.play(UNDO);
  for (let undos = 1; !(earlier instanceof IllegalMove); undos++) {
    // Practice can undo further, but its way on might only be to take the same card again.
    if (earlier.board.reserve_count > Math.max(game.board.reserve_count, 1)) break;
    const wayOn = yield* hasWayOn(earlier.board, game.best, dead);
    if (wayOn !== false) return wayOn ? undos : 0;
    earlier = earlier.play(UNDO);
  }
  return 0;
}

/**
 * Whether some moves bring more than `best` cards up or uncover a reserve card, or null if the
 * search gives up. Positions in `seen` are skipped. After an answer of false they are all dead
 * ends, so another search can use the same set.
 */
export function* hasWayOn(
  start: Board,
  best: number,
  seen = new Set<string>(),
): Search<boolean | null> {
  const waiting = [start];
  let steps = 0;
  for (let board = waiting.pop(); board; board = waiting.pop()) {
    const uncovers = board.reserve_count && board.reserve_count < start.reserve_count;
    if (uncovers || foundationCards(board) > best) return true;
    if (++steps > MOST_STEPS) return null;
    yield;
    const draws = unseenDraws(board, seen);
    if (!draws.length || !mayHaveWayOn(board, best)) continue;
    // A draw changes nothing for the other piles, so their moves are tried before drawing only.
    const next = [
      ...COLUMNS.flatMap((column) => movesFrom(board, column)),
      ...draws.reverse().flatMap((drawn) => movesFrom(drawn, WASTE)),
      ...movesFrom(board, RESERVE),
    ];
    waiting.push(...next.sort((a, b) => foundationCards(a) - foundationCards(b)));
  }
  return false;
}

/** The board and those that drawing leads to, up to the first that has been seen. Marks them. */
function unseenDraws(start: Board, seen: Set<string>): Board[] {
  // The order of the columns doesn't matter, and the cards that are not named here keep theirs.
  const columns = start.columns.map((column) => column.join("")).sort();
  const table = [columns, SUITS.map((suit) => heightOf(start, suit)), start.reserve_count].join();
  const boards: Board[] = [];
  let board: Board | IllegalMove = start;
  while (!(board instanceof IllegalMove)) {
    const key = `${table} ${board.waste.length} ${board.passes_left}`;
    if (seen.has(key)) break;
    seen.add(key);
    boards.push(board);
    board = play(board, DRAW);
  }
  return boards;
}

/** The boards after each legal move from a pile. The engine is asked only about cards that fit. */
function movesFrom(board: Board, source: Source): Board[] {
  const cards = isColumn(source) ? cardsIn(board, source) : cardsIn(board, source).slice(-1);
  return cards
    .flatMap((card, index) => {
      const count = cards.length - index;
      const columns = COLUMNS.filter((column) => {
        const parent = cardsIn(board, column).at(-1);
        return !parent || buildsOn(card, parent);
      });
      const up = card === nextUp(board, card) ? ([FOUNDATION] as const) : [];
      return [...columns, ...up].map((target) => play(board, notation({ source, target, count })));
    })
    .filter((after): after is Board => !(after instanceof IllegalMove));
}

const nextUp = (board: Board, card: Card): Card =>
  rankAbove(board.base, heightOf(board, suitOf(card))) + suitOf(card);

/**
 * False only if even a far looser game has no way on: one in which every stock card is in reach,
 * and a card that has once been last in a column can hold any number of others for ever.
 *
 * This spares the search the many ways to build columns that lead nowhere.
 */
function mayHaveWayOn(board: Board, best: number): boolean {
  const loose = [...board.stock, ...board.waste, ...cardsIn(board, RESERVE)];
  const last = new Set(board.columns.flatMap((column) => column.slice(-1)));
  const up = new Set<Card>();
  const fits = (card: Card, own?: Card) =>
    parentsOf(card).some((parent) => parent !== own && last.has(parent));

  for (let known = -1; known < last.size + up.size; ) {
    known = last.size + up.size;
    for (const suit of SUITS) {
      for (let height = heightOf(board, suit); height < 13; height++) {
        const card = rankAbove(board.base, height) + suit;
        if (!last.has(card) && !loose.includes(card)) break;
        up.add(card);
      }
    }
    for (const card of loose) if (fits(card)) last.add(card);
    for (const column of board.columns) {
      // Once there can be a gap, this looser game rules nothing out.
      if (!column.length) return true;
      for (const [index, card] of column.entries()) {
        const parent = column[index - 1];
        if (!up.has(card) && !fits(card, parent)) continue;
        if (!parent) return true;
        last.add(parent);
      }
    }
  }
  const top = board.reserve_count > 1 && board.reserve_top;
  return (!!top && (last.has(top) || up.has(top))) || foundationCards(board) + up.size > best;
}

const parentsOf = (card: Card): Card[] =>
  SUITS.map((suit) => rankAbove(rankOf(card)) + suit).filter((parent) => buildsOn(card, parent));
