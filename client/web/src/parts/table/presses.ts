// The fingers on the table, in the order in which they landed. Each takes its turn in that order.
import type { Coordinates } from "./layout";

/** A press that is over this soon was a tap, even if it slid. */
const QUICK_MS = 400;
/** A finger that has lain on bare felt this long when another lands is only holding the device. */
const RESTING_MS = 600;

/** How far a tap may slide, in card widths. */
const SLIDE = { slow: 0.25, quick: 0.5, quickWithinPile: 1 };

export interface Press {
  pointer: number;
  mouse: boolean;
  /** What it landed on. A foundation counts as felt, since nothing can be taken from it. */
  on: "card" | "stock" | "button" | "felt";
  start: Coordinates;
  startedAt: number;
  /** Where it was last seen, and when. */
  point: Coordinates;
  seenAt: number;
  /** The furthest that it has been from its start, in card widths. */
  furthest: number;
  lifted: boolean;
}

export function isTap({ furthest, startedAt, seenAt }: Press, withinPile: boolean): boolean {
  if (seenAt - startedAt > QUICK_MS) return furthest < SLIDE.slow;
  return furthest < (withinPile ? SLIDE.quickWithinPile : SLIDE.quick);
}

const isCarrying = (press: Press): boolean =>
  press.on === "card" && !press.lifted && press.furthest >= SLIDE.slow;

/** It has gone too far, or taken too long, to be a tap that slid. */
const isDragging = (press: Press): boolean => isCarrying(press) && !isTap(press, false);

/** Leaves out touches on bare felt that come from the hand that holds the device. */
export function withoutStrays<P extends Press>(presses: readonly P[]): readonly P[] {
  const dragging = presses.some(isDragging);
  const rests = ({ lifted, startedAt }: Press) =>
    !lifted && presses.some((later) => later.startedAt - startedAt > RESTING_MS);
  return presses.filter((press) => press.on !== "felt" || !(dragging || rests(press)));
}

/**
 * Whether the first press makes its move now. The stock draws as soon as it is touched. A finger
 * that lingers without dragging is taken as a tap once a later one is ready, so it holds nothing up.
 */
export function isDue(first: Press, later: readonly Press[]): boolean {
  if (first.lifted || first.on === "stock") return true;
  const isReady = (press: Press) => isDragging(press) || (press.lifted && press.on !== "felt");
  return !isCarrying(first) && later.some(isReady);
}
