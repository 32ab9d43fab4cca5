// A match in words. The server decides ranks and champions, and no page works them out for itself.
import { count, ordinal } from "../ui/format";
import { labelled } from "../ui/namesakes";
import type { Match, MatchRow, RoomMessage, Seat, Settings } from "../wire";

type Terms = Pick<Settings, "rounds" | "format" | "teams">;

/** It has had a round and is not over, so its terms are fixed. */
export const isUnderWay = (match: Match | null): boolean => !!match?.played && !match.over;

export const teamName = (team: number): string => `Team ${team}`;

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

/** Where the player, or their team, came in a match. It is empty if they didn't play in it. */
export function placing({ table, team_table }: Match, you: string | null): string {
  const own = table.find(({ player }) => player === you);
  if (!own) return "";
  const team = team_table.find(({ team }) => team === own.team);
  return team
    ? `Your team came ${ordinal(team.rank)} of ${team_table.length}.`
    : `You came ${ordinal(own.rank)} of ${table.length}, with ${pointsText(own.points)}.`;
}

/** The match in a few words, such as "5 rounds, knockout, 2 teams". */
export function termsOf({ rounds, format, teams }: Terms): string {
  const terms = [
    count(rounds ?? 0, "round"),
    format === "knockout" && format,
    teams && `${teams} teams`,
  ];
  return terms.filter(Boolean).join(", ");
}

/** Whether the latest round was one of the match's. A round that nobody started is not. */
export const counted = ({ record }: RoomMessage, { records }: Match): boolean =>
  record !== null && records.includes(record);

/** The round that a room is playing or has just played. In a match, it goes by the match's count. */
export function roundName(room: RoomMessage, match: Match | null): string {
  if (!match || (room.phase === "results" && !match.played)) return `Round ${room.round}`;
  return counted(room, match) ? `Round ${match.played} of ${match.rounds}` : comingRound(match);
}

/** Why this seat's runs no longer count in a knockout. It is empty while they do. */
export function whyForFun(match: Match, { player, team }: Pick<Seat, "player" | "team">): string {
  if (match.format !== "knockout" || match.over) return "";
  const sides = match.teams ? match.team_table : match.table;
  const own = sides.find((side) =>
    "player" in side ? side.player === player : side.team === team,
  );
  if (own?.out === null) return "";
  if (own?.out) return `${match.teams ? "Your team is" : "You are"} out, and you play on for fun.`;
  const lastRound = match.played > 0 && match.played + 1 === match.rounds;
  const tooLate = own || lastRound || sides.some(({ out }) => out !== null);
  return tooLate ? "The knockout began without you, so you play for fun." : "";
}
