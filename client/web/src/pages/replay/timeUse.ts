// Where a run's time went. It all comes from the replay, so it shows nothing that the replay hides.
import { cardsIn, isLegal } from "../../engine/board";
import { type Card, DECK_SIZE } from "../../engine/cards";
import {
  COLUMNS,
  DRAW,
  FOUNDATION,
  isColumn,
  type Move,
  notation,
  parseTransfer,
  SOURCES,
  START_OVER,
  TARGETS,
  type Transfer,
  UNDO,
} from "../../engine/moves";
import type { Line } from "../../parts/replay/line";
import type { Board } from "../../wire";

const SHORTEST_PAUSE_MS = 3000;
const SPLIT_CARDS = [5, 10, 20, 30, 40, DECK_SIZE];

/** A line whose first `inherited` moves were made for its player. Nothing is said of those. */
interface OwnLine {
  line: Line;
  inherited: number;
}

/** It begins after `seq` moves, and lasts for `ms`. */
interface Stretch {
  seq: number;
  ms: number;
}

const between = (line: Line, seq: number, until: number): Stretch => ({
  seq,
  ms: Math.round(line.momentOf(until) - line.momentOf(seq)),
});

const longestFirst = (a: Stretch, b: Stretch) => b.ms - a.ms;

/**
 * The player's own moves, each with the number of moves and the board before it. After a restart
 * the table makes the inherited moves again, and those are no more the player's than at first.
 */
function* ownMoves({ line, inherited }: OwnLine) {
  const { moves } = line;
  const given = moves.slice(0, inherited);
  for (let seq = inherited; seq < moves.length; seq++) {
    const move = moves[seq] as Move;
    yield { move, seq, board: line.gameAfter(seq).board };
    if (move === START_OVER && given.every((each, i) => moves[seq + 1 + i] === each))
      seq += inherited;
  }
}

interface Pass extends Stretch {
  /** No card was played in it, or every one was taken back. */
  idle: boolean;
}

/** A pass begins when the waste is turned over, unless that is undone, or with a restart. */
export function passes(run: OwnLine): Pass[] {
  const standing: { move: Move; seq: number; begins: boolean }[] = [];
  for (const { move, seq, board } of ownMoves(run)) {
    const begins = move === START_OVER || (move === DRAW && !board.stock.length);
    if (move !== UNDO) standing.push({ move, seq: seq + 1, begins });
    else if (standing.at(-1)?.move !== START_OVER) standing.pop();
  }
  const end = run.line.moves.length;
  const found = [{ seq: run.inherited, idle: true }];
  for (const { move, seq, begins } of standing) {
    if (begins) found.push({ seq, idle: true });
    if (parseTransfer(move)) (found.at(-1) as Pass).idle = false;
  }
  return found
    .filter(({ seq }) => seq < end)
    .map(({ seq, idle }, i) => ({ ...between(run.line, seq, found[i + 1]?.seq ?? end), idle }));
}

interface PassedBy extends Stretch {
  /** What could have been played in place of the draw. */
  move: Move;
  /** Whether its card was played after `ms`. If not, the run ended then. */
  played: boolean;
}

/**
 * The plays that were on show when the player drew instead, longest wait first. A card is listed
 * once, from the first such draw until it is next moved. A draw that is undone at once is ignored.
 */
export function passedBy(run: OwnLine): PassedBy[] {
  const { line } = run;
  const found: PassedBy[] = [];
  const waiting = new Map<Card, { seq: number; move: Move }>();
  function settle(card: Card, until: number, played: boolean): void {
    const since = waiting.get(card);
    if (since) found.push({ ...between(line, since.seq, until), move: since.move, played });
    waiting.delete(card);
  }
  for (const { move, seq, board } of ownMoves(run)) {
    const transfer = parseTransfer(move);
    if (transfer) settle(cardOf(board, transfer), seq + 1, true);
    // In some variants the reserve's card fills a gap as part of another move.
    const { reserve_count } = line.gameAfter(seq + 1).board;
    if (reserve_count < board.reserve_count) settle(board.reserve_top as Card, seq + 1, true);
    if (move !== DRAW || line.moves[seq + 1] === UNDO) continue;
    for (const [card, play] of playsOnShow(board))
      if (!waiting.has(card)) waiting.set(card, { seq, move: play });
  }
  for (const card of waiting.keys()) settle(card, line.moves.length, false);
  return found.sort(longestFirst);
}

const cardOf = (board: Board, { source, count }: Transfer) =>
  cardsIn(board, source).at(-count) as Card;

/**
 * The plays that make headway, each with its card: a card goes up, or leaves the reserve or the
 * waste, or a whole column joins another and so makes a gap for the reserve.
 */
function playsOnShow(board: Board): [Card, Move][] {
  const singles = SOURCES.flatMap((source) =>
    (isColumn(source) ? ([FOUNDATION] as const) : TARGETS).map((target) => ({
      source,
      target,
      count: 1,
    })),
  );
  const columns = board.reserve_count ? COLUMNS.filter((each) => cardsIn(board, each).length) : [];
  const joins = columns.flatMap((source) =>
    columns.map((target) => ({ source, target, count: cardsIn(board, source).length })),
  );
  return [...singles, ...joins]
    .filter((transfer) => isLegal(board, notation(transfer)))
    .map((each) => [cardOf(board, each), notation(each)]);
}

/** The waits before the player's moves, longest first. */
export function pauses({ line, inherited }: OwnLine): Stretch[] {
  return line.moves
    .map((_, seq) => between(line, seq, seq + 1))
    .filter(({ seq, ms }) => seq >= inherited && ms >= SHORTEST_PAUSE_MS)
    .sort(longestFirst);
}

interface Split {
  /** So many cards on the foundations, or the reserve cleared. */
  goal: number | "reserve";
  /** After how many moves each of the two runs first got there. Null if it never did. */
  own: number | null;
  rival: number | null;
}

/** The goals that either run reached, in the order of the first. Inherited goals are left out. */
export function splits(own: OwnLine, rival: OwnLine): Split[] {
  const lesser = Math.min(...[own, rival].map(({ line }) => line.scoreAfter(Infinity).cards));
  const counts = [...new Set([...SPLIT_CARDS, lesser])].sort((a, b) => a - b);
  const order = (split: Split) => split.own ?? own.line.moves.length + (split.rival as number);
  return [...counts, "reserve" as const]
    .map((goal) => ({ goal, own: reached(own.line, goal), rival: reached(rival.line, goal) }))
    .filter((split) => split.own !== null || split.rival !== null)
    .filter((split) => (split.own ?? Infinity) > own.inherited)
    .filter((split) => (split.rival ?? Infinity) > rival.inherited)
    .sort((a, b) => order(a) - order(b));
}

function reached(line: Line, goal: Split["goal"]): number | null {
  if (goal === "reserve") return line.cleared;
  return line.gains.find(({ cards }) => cards >= goal)?.seq ?? null;
}
