import type { Standing } from "../../wire";

/** The standings that matter to one racer when only `rows` fit: the leader, then their neighbours. */
export function nearby(
  standings: readonly Standing[],
  you: string | null,
  rows: number,
): Standing[] {
  const at = standings.findIndex(({ player }) => player === you);
  const from = Math.max(1, Math.min(at - Math.floor((rows - 1) / 2), standings.length - rows + 1));
  return [...standings.slice(0, 1), ...standings.slice(from, from + rows - 1)];
}

/** Whoever has just passed that racer. Pulling away from a tie is not passing. */
export function overtaker(
  before: readonly Standing[],
  after: readonly Standing[],
  you: string | null,
): Standing | undefined {
  const rank = (standings: readonly Standing[], who: string | null) =>
    standings.find(({ player }) => player === who)?.rank ?? Number.NaN;
  return after.find(
    ({ player }) =>
      rank(before, player) > rank(before, you) && rank(after, player) < rank(after, you),
  );
}
