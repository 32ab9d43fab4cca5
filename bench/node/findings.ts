// What the simulated players time and count. bench/evening.py turns it into figures.

/** When a wait began and when it ended, in epoch milliseconds. */
type Wait = [number, number];

export const findings = {
  acks: [] as Wait[],
  cards: [] as Wait[],
  counts: { moves_made: 0, moves_audited: 0, moves_lost: 0 } as Record<string, number>,
};

export const now = (): number => performance.timeOrigin + performance.now();

export function count(what: string, by = 1): void {
  findings.counts[what] = (findings.counts[what] ?? 0) + by;
}

/** Counts as lost every expected move from the first that the server lacks or has changed. */
export function countLost(expected: readonly string[], stored: readonly string[]): void {
  const firstLost = expected.findIndex((move, seq) => stored[seq] !== move);
  if (firstLost >= 0) count("moves_lost", expected.length - firstLost);
}
