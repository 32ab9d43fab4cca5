import { batch, computed, signal } from "@preact/signals";
import { firstDifference, type Line } from "./line";
import { Playback } from "./playback";
import type { Run, Timeline } from "./timeline";

/** One person's look at a replay: whose boards are shown, and at what moment. */
export class Viewing extends Playback {
  /** The runs picked out: one, or two side by side. With none, all are shown. */
  readonly picked = signal<readonly Run[]>([]);
  /** While set, the picked runs stand after this many moves, however long each took over them. */
  readonly lockstep = signal<number | null>(null);
  readonly standings = computed(() => this.timeline.standingsAt(this.lastMoveMs.value));

  constructor(readonly timeline: Timeline) {
    super(timeline.runs.map((run) => run.line));
  }

  get shown(): readonly Run[] {
    return this.picked.value.length ? this.picked.value : this.timeline.runs;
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
