import type { Figures } from "../../wire";

export const AVERAGED = 5;
/** The server sends this many of the latest rounds with each row of figures. */
const ROUNDS = 50;

export interface TrendPoint {
  at: number;
  cards: number;
  hinted: boolean;
  /** The mean cards of this round and the few before it. */
  average: number;
}

/** The latest rounds in these rows, oldest first. */
export function trend(rows: readonly Figures[]): TrendPoint[] {
  const rounds = rows
    .flatMap(({ latest, hinted }) => latest.map((point) => ({ ...point, hinted })))
    .sort((one, other) => one.at - other.at)
    .slice(-ROUNDS);
  return rounds.map((round, i) => {
    const recent = rounds.slice(Math.max(0, i + 1 - AVERAGED), i + 1);
    return { ...round, average: recent.reduce((sum, { cards }) => sum + cards, 0) / recent.length };
  });
}
