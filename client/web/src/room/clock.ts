// What a racer's clock and a spectator's have in common.

export const LAST_MINUTE_MS = 60_000;

/** It stops at 1, since word of whatever is awaited arrives a moment later. */
export const secondsLeft = (moment: number, now: number): number =>
  Math.max(1, Math.ceil((moment - now) / 1000));

/** The number of the countdown to the cards. */
export const secondsTo = (moment: number, now: number): number =>
  Math.min(3, secondsLeft(moment, now));
