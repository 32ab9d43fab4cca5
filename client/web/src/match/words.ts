// A match in words. The server decides ranks and champions, and no page works them out for itself.
import { count } from "../ui/format";
import { labelled } from "../ui/namesakes";
import type { Match, MatchRow } from "../wire";

export const teamName = (team: number): string => `Team ${team}`;

/** A team's points are a mean, so they need not be whole. */
export const pointsText = (points: number): string => count(points, "point");

/** The round that is being played or, between rounds, the one that comes next. */
export const comingRound = ({ played, rounds }: Match): string =>
  `Round ${played + 1} of ${rounds}`;

/** How far a match has got, for above its table. */
export function progressOf({ played, rounds, over }: Match): string {
  if (!over) return `After round ${played} of ${rounds}`;
  return played < rounds
    ? `Ended after round ${played} of ${rounds}`
    : `After ${count(rounds, "round")}`;
}

export const outText = (out: number): string => (out ? `out in round ${out}` : "for fun");

export const championsOf = ({ table, champions }: Match): MatchRow[] =>
  table.filter(({ player }) => champions.includes(player));

/** The headline of a match that is over. It speaks to the player if they won. */
export function crowning(match: Match, you?: string | null): string {
  const champions = championsOf(match);
  const [first] = champions;
  if (!first) return "Nobody is champion";
  const yours = champions.some(({ player }) => player === you);
  if (first.team) {
    if (champions.some(({ team }) => team !== first.team))
      return yours ? "Your team shares the title" : "The title is shared";
    return yours ? "Your team wins the match!" : `${teamName(first.team)} wins the match`;
  }
  if (champions.length > 1) return yours ? "You share the title" : "The title is shared";
  return yours ? "You are the champion!" : `${labelled(first)} is the champion`;
}
