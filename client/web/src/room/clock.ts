// What a racer's clock and a spectator's have in common.

export const LAST_MINUTE_MS = 60_000;

/** The countdown's number. It stops at 1, since the cards arrive a moment after its end. */
export const secondsTo = (moment: number, now: number): number =>
  Math.min(3, Math.max(1, Math.ceil((moment - now) / 1000)));
