import { batch, computed, signal } from "@preact/signals";
import { reducedMotion } from "../table/motion";
import { type Line, latestMoment, nextMoment, previousMoment } from "./line";

export const SPEEDS = [0.5, 1, 2, 4, 8, 16];
const BRISK = 4;
const LONG_ROUND_MS = 60_000;
/** A hidden tab gets no frames. It resumes where it was, rather than far ahead. */
const LONGEST_FRAME_MS = 250;

/** A playhead that runs from 0 to the last move of some lines. */
export class Playback {
  readonly ms = signal(0);
  readonly playing = signal(false);
  readonly speed = signal(1);
  /** The boards are drawn from this, because it changes far less often than the playhead. */
  readonly lastMoveMs = computed(() => latestMoment(this.lines, this.ms.value));
  readonly duration: number;
  private frame = 0;

  constructor(private readonly lines: readonly Line[]) {
    this.duration = Math.max(...lines.map((line) => line.endMs));
  }

  /** The lines whose moves count as steps. */
  protected get stepped(): readonly Line[] {
    return this.lines;
  }

  seek(ms: number): void {
    this.ms.value = Math.max(0, Math.min(ms, this.duration));
  }

  play(): void {
    this.pause();
    if (this.ms.value === this.duration) this.seek(0);
    this.playing.value = true;
    let before = performance.now();
    const tick = () => {
      const now = performance.now();
      this.frame = requestAnimationFrame(tick);
      this.seek(this.ms.value + Math.min(now - before, LONGEST_FRAME_MS) * this.speed.value);
      before = now;
      if (this.ms.value === this.duration) this.pause();
    };
    this.frame = requestAnimationFrame(tick);
  }

  /** Autoplay. A long round is sped up, and nothing plays if the viewer prefers reduced motion. */
  playBriskly(): void {
    this.speed.value = this.duration > LONG_ROUND_MS ? BRISK : 1;
    if (!reducedMotion()) this.play();
  }

  pause(): void {
    cancelAnimationFrame(this.frame);
    this.playing.value = false;
  }

  toggle(): void {
    if (this.playing.value) this.pause();
    else this.play();
  }

  pauseAt(ms: number): void {
    batch(() => {
      this.pause();
      this.seek(ms);
    });
  }

  /** Steps one move forward or back, in whichever of the lines moves first. */
  step(direction: 1 | -1): void {
    const [lines, ms] = [this.stepped, this.ms.value];
    this.pauseAt(direction > 0 ? (nextMoment(lines, ms) ?? ms) : previousMoment(lines, ms));
  }

  changeSpeed(direction: 1 | -1): void {
    this.speed.value = SPEEDS[SPEEDS.indexOf(this.speed.value) + direction] ?? this.speed.value;
  }
}
