// The order of a round's runs, by the server's rule: most cards, and then least time.
import type { Standing } from "../wire";

type Score = Pick<Standing, "cards" | "time_ms">;

export const byScore = (a: Score, b: Score): number => b.cards - a.cards || a.time_ms - b.time_ms;

/** Best first. Equal scores share a rank, and the next is skipped. */
export function ranked(runs: readonly Omit<Standing, "rank">[]): Standing[] {
  const sorted = runs.toSorted(byScore);
  return sorted.map((run) => ({
    ...run,
    rank: sorted.findIndex((other) => byScore(run, other) === 0) + 1,
  }));
}
