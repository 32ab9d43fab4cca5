// The geometry of the chart of cards over time.
import type { Gain } from "../../parts/replay/line";

/** The path of a line's score, which steps up at each gain and ends at the last move. */
export function staircase(
  gains: readonly Gain[],
  endMs: number,
  x: (ms: number) => number,
  y: (cards: number) => number,
): string {
  const steps = gains.map(({ ms, cards }) => `H${x(ms).toFixed(1)}V${y(cards).toFixed(1)}`);
  return `M${x(0)} ${y(gains[0]?.cards ?? 0)}${steps.join("")}H${x(endMs).toFixed(1)}`;
}

const TICK_SECONDS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600];

/** Ticks for the time axis, at round times from 0, with at most `most` intervals. */
export function timeTicks(duration: number, most: number): number[] {
  const least = duration / 1000 / Math.max(most, 1);
  const seconds = TICK_SECONDS.find((each) => each >= least) ?? Math.ceil(least / 3600) * 3600;
  const count = Math.floor(duration / 1000 / seconds) + 1;
  return Array.from({ length: count }, (_, index) => index * seconds * 1000);
}

/** Moves labels, given top first, apart until none overlaps or lies below `bottom`. */
export function spread(wanted: readonly number[], gap: number, bottom: number): number[] {
  let above = -Infinity;
  return wanted.map((y, index) => {
    above = Math.min(Math.max(y, above + gap), bottom - (wanted.length - 1 - index) * gap);
    return above;
  });
}
