import type { Game } from "../../engine/game";
import type { Move } from "../../engine/moves";

/** Moves that were stored together are set this far apart, so that each has its own moment. */
const INSTANT_MS = 1e-5;
/** Only this many of a line's games are cached, since each holds all the moves before it. */
const CHECKPOINTS = 40;

/** The move with which a line first reached that many cards. */
export interface Gain {
  seq: number;
  ms: number;
  cards: number;
}

/** Timed moves from a starting game: a recorded run, or a winning line. */
export class Line {
  readonly moments: number[] = [];
  readonly gains: [Gain, ...Gain[]];
  /** After how many moves the reserve was first empty. Null if it never was. */
  readonly cleared: number | null = null;
  private readonly checkpoints: Game[];
  private readonly stride: number;
  private latest: { seq: number; game: Game };

  constructor(
    start: Game,
    readonly moves: readonly Move[],
    times: readonly number[],
    /** How many of the moves are a head start, which is already played at the first moment. */
    headStart = 0,
  ) {
    this.gains = [{ seq: 0, ms: 0, cards: start.best }];
    this.checkpoints = [start];
    this.stride = Math.ceil((moves.length + 1) / CHECKPOINTS);
    this.latest = { seq: 0, game: start };
    let game = start;
    for (const [index, move] of moves.entries()) {
      const [seq, stored, before] = [index + 1, times[index] ?? 0, game];
      game = game.replay([move]).game;
      this.moments.push(seq > headStart ? Math.max(stored, this.endMs + INSTANT_MS) : 0);
      if (game.best > before.best) this.gains.push({ seq, ms: stored, cards: game.best });
      if (!game.board.reserve_count) this.cleared ??= seq;
      if (seq % this.stride === 0) this.checkpoints.push(game);
    }
  }

  get endMs(): number {
    return this.moments.at(-1) ?? 0;
  }

  /** How many moves had been made by then. */
  seqAt(ms: number): number {
    let [low, high] = [0, this.moments.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.moments[middle] as number) <= ms) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** When the line had made that many moves, or all of them. */
  momentOf(seq: number): number {
    return this.moments[Math.min(seq, this.moves.length) - 1] ?? 0;
  }

  /** Returns the same object when asked twice in a row, so that a table need not redraw. */
  gameAfter(seq: number): Game {
    if (seq !== this.latest.seq) {
      const index = Math.floor(seq / this.stride);
      const checkpoint = { seq: index * this.stride, game: this.checkpoints[index] as Game };
      const from =
        checkpoint.seq < this.latest.seq && this.latest.seq < seq ? this.latest : checkpoint;
      this.latest = { seq, game: from.game.replay(this.moves.slice(from.seq, seq)).game };
    }
    return this.latest.game;
  }

  scoreAfter(seq: number): Gain {
    return this.gains.findLast((gain) => gain.seq <= seq) ?? this.gains[0];
  }
}

/** The moment of the next move in any of the lines, or null after the last. */
export function nextMoment(lines: readonly Line[], ms: number): number | null {
  const coming = lines.flatMap((line) => line.moments[line.seqAt(ms)] ?? []);
  return coming.length ? Math.min(...coming) : null;
}

/** The moment of the latest move so far in any of the lines, or 0 before the first. */
export function latestMoment(lines: readonly Line[], ms: number): number {
  return Math.max(...lines.map((line) => line.momentOf(line.seqAt(ms))));
}

/** The moment that shows the lines without the latest of their moves. */
export function previousMoment(lines: readonly Line[], ms: number): number {
  return latestMoment(lines, latestMoment(lines, ms) - INSTANT_MS / 2);
}

/** How many moves two runs share before they part, or one stops. Null if they are the same. */
export function firstDifference(a: readonly Move[], b: readonly Move[]): number | null {
  const [shorter, longer] = a.length < b.length ? [a, b] : [b, a];
  const seq = longer.findIndex((move, index) => move !== shorter[index]);
  return seq < 0 ? null : seq;
}
