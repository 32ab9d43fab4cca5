// The order of a round's runs, by the server's rule: most cards, and then least time.
import type { Standing } from "../wire";

type Score = Pick<Standing, "cards" | "time_ms">;

export const byScore = (a: Score, b: Score): number => b.cards - a.cards || a.time_ms - b.time_ms;

type Unranked = Omit<Standing, "rank">;

const byPlace = (a: Unranked, b: Unranked): number => +a.for_fun - +b.for_fun || byScore(a, b);

/** Best first, and runs for fun last. Equal scores share a rank, and the next is skipped. */
export function ranked(runs: readonly Unranked[]): Standing[] {
  const sorted = runs.toSorted(byPlace);
  return sorted.map((run) => ({
    ...run,
    rank: sorted.findIndex((other) => byPlace(run, other) === 0) + 1,
  }));
}
