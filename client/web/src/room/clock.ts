// What a racer's clock and a spectator's have in common.

export const LAST_MINUTE_MS = 60_000;

/** Never 0: the cards arrive a moment after the countdown's end. */
export const secondsTo = (moment: number, now: number): number =>
  Math.min(3, Math.max(1, Math.ceil((moment - now) / 1000)));
