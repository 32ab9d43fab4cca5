import { batch, computed, signal } from "@preact/signals";
import type { ReplayQuery } from "../../browser/paths";
import { firstDifference, type Line } from "./line";
import { Playback } from "./playback";
import type { Run, Timeline } from "./timeline";

/** A bigger round shows the boards of this many of its best runs, until others are picked. */
export const MOST_SHOWN = 6;

/** One person's look at a replay: whose boards are shown, and at what moment. */
export class Viewing extends Playback {
  /** The runs picked out: one, or two side by side. With none, the best are shown. */
  readonly picked = signal<readonly Run[]>([]);
  /** While set, all runs stand after this many moves, however long each took over them. */
  readonly lockstep = signal<number | null>(null);
  readonly standings = computed(() => this.timeline.standings((run) => this.seqOf(run)));
  /** Null until the replay has reached its end. */
  readonly winners = computed(() => {
    const ended = this.lockstep.value === null && this.lastMoveMs.value === this.duration;
    return ended ? this.timeline.record.winners : null;
  });

  constructor(
    readonly timeline: Timeline,
    { run, versus, t, moves }: ReplayQuery = {},
  ) {
    super(timeline.runs.map((run) => run.line));
    this.pick(timeline.run(run), timeline.run(versus));
    if (moves && this.picked.value.length === 2) this.lockAt(Number.parseInt(moves, 10) || 0);
    else this.seek(Number(t) || 0);
  }

  /** The query that opens this view again. While it plays, that is the view from the start. */
  get query(): ReplayQuery {
    const [run, versus] = this.picked.value.map(({ player }) => player);
    if (this.playing.value) return { run, versus };
    if (this.lockstep.value !== null) return { run, versus, moves: String(this.lockstep.value) };
    // Whole milliseconds, unless that would lose a move.
    const ms = Math.max(Math.floor(this.ms.value), this.lastMoveMs.value);
    return { run, versus, t: String(ms || "") };
  }

  get shown(): readonly Run[] {
    return this.picked.value.length ? this.picked.value : this.timeline.runs.slice(0, MOST_SHOWN);
  }

  protected override get stepped(): readonly Line[] {
    return this.shown.map((run) => run.line);
  }

  seqOf({ line }: Run): number {
    return Math.min(this.lockstep.value ?? line.seqAt(this.lastMoveMs.value), line.moves.length);
  }

  pick(...runs: (Run | undefined)[]): void {
    batch(() => {
      this.lockstep.value = null;
      this.picked.value = [...new Set(runs)].filter((run) => run !== undefined);
    });
  }

  /** The moves that the two picked runs share. Null unless there are two, and they differ. */
  get fork(): number | null {
    const [a, b] = this.picked.value;
    return a && b ? firstDifference(a.line.moves, b.line.moves) : null;
  }

  lockAt(seq: number): void {
    const longest = Math.max(...this.stepped.map((line) => line.moves.length));
    const within = Math.max(0, Math.min(seq, longest));
    batch(() => {
      this.pauseAt(Math.max(...this.stepped.map((line) => line.momentOf(within))));
      this.lockstep.value = within;
    });
  }

  override seek(ms: number): void {
    this.lockstep.value = null;
    super.seek(ms);
  }

  override step(direction: 1 | -1): void {
    if (this.lockstep.value === null) super.step(direction);
    else this.lockAt(this.lockstep.value + direction);
  }
}
