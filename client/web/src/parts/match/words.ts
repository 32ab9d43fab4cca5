// A match in words. The server decides ranks and champions, and no page works them out for itself.
import { plural, t } from "@lingui/core/macro";
import { ordinal } from "../../language/format";
import { fullName, labelled } from "../../language/names";
import type { Match, MatchRow, RoomMessage, Seat, Settings } from "../../wire";

type Terms = Pick<Settings, "rounds" | "format" | "teams">;

/** It has had a round and is not over, so its terms are fixed. */
export const isUnderWay = (match: Match | null): boolean => !!match?.played && !match.over;

export const teamName = (team: number): string => t`Team ${team}`;

export const pointsText = (points: number): string =>
  plural(points, { one: "# point", other: "# points" });

const roundOf = (round: number, rounds: number): string => t`Round ${round} of ${rounds}`;

/** How far a match has got, for above its table. */
export function progressOf({ played, rounds, over }: Match): string {
  if (!over) return t`After round ${played} of ${rounds}`;
  return played < rounds
    ? t`Ended after round ${played} of ${rounds}`
    : t`After ${plural(rounds, { one: "# round", other: "# rounds" })}`;
}

export const outText = (round: number): string =>
  round ? t({ message: `out in round ${round}`, comment: "Knocked out of a match." }) : t`for fun`;

export const championsOf = ({ table, champions }: Match): MatchRow[] =>
  table.filter(({ player }) => champions.includes(player));

/** The headline of a match that is over. It speaks to the player if they won. */
export function crowning(match: Match, you?: string | null): string {
  const champions = championsOf(match);
  const [first] = champions;
  if (!first) return t`Nobody is champion`;
  const yours = champions.some(({ player }) => player === you);
  const { team } = first;
  if (team) {
    if (champions.some((other) => other.team !== team))
      return yours ? t`Your team shares the title` : t`The title is shared`;
    return yours ? t`Your team wins the match!` : t`Team ${team} wins the match`;
  }
  if (champions.length > 1) return yours ? t`You share the title` : t`The title is shared`;
  const name = labelled(first);
  return yours ? t`You are the champion!` : t`${name} is the champion`;
}

/** Where the player, or their team, came in a match. It is empty if they didn't play in it. */
export function placing({ table, team_table }: Match, you: string | null): string {
  const own = table.find(({ player }) => player === you);
  if (!own) return "";
  const team = team_table.find(({ team }) => team === own.team);
  const place = ordinal((team ?? own).rank);
  const [teams, players, points] = [team_table.length, table.length, own.points];
  return team
    ? t`Your team came ${place} of ${teams}.`
    : t`You came ${place} of ${players}, with ${plural(points, { one: "# point", other: "# points" })}.`;
}

/** The match in a few words, such as "5 rounds, knockout, 2 teams". */
export function termsOf({ format, teams, ...terms }: Terms): string {
  const rounds = terms.rounds ?? 0;
  if (format === "knockout")
    return teams
      ? t`${plural(rounds, { one: "# round", other: "# rounds" })}, knockout, ${teams} teams`
      : t`${plural(rounds, { one: "# round", other: "# rounds" })}, knockout`;
  return teams
    ? t`${plural(rounds, { one: "# round", other: "# rounds" })}, ${teams} teams`
    : plural(rounds, { one: "# round", other: "# rounds" });
}

export function matchOf(settings: Terms): string {
  const terms = termsOf(settings);
  return t({
    message: `A match of ${terms}`,
    comment: "The terms are like “5 rounds, knockout, 2 teams”.",
  });
}

/** Whether the latest round was one of the match's. It is not if no run in it counted. */
export const counted = ({ record }: RoomMessage, { records }: Match): boolean =>
  record !== null && records.includes(record);

/** The round that a room is playing or has just played. In a match, it goes by the match's count. */
export function roundName(room: RoomMessage, match: Match | null): string {
  const { round } = room;
  if (!match || (room.phase === "results" && !match.played)) return t`Round ${round}`;
  return roundOf(counted(room, match) ? match.played : match.played + 1, match.rounds);
}

/** Why this seat's runs no longer count in a knockout. It is empty while they do. */
export function whyForFun(match: Match, { player, team }: Pick<Seat, "player" | "team">): string {
  if (match.format !== "knockout" || match.over) return "";
  const sides = match.teams ? match.team_table : match.table;
  const own = sides.find((side) =>
    "player" in side ? side.player === player : side.team === team,
  );
  if (own?.out === null) return "";
  if (own?.out)
    return match.teams
      ? t`Your team is out, and you play on for fun.`
      : t`You are out, and you play on for fun.`;
  return match.too_late ? t`The knockout began without you, so you play for fun.` : "";
}

/** Tells the others why the next round has not begun. */
export function whoPlaysOn(seats: readonly Seat[], you?: string | null): string {
  const [first, ...rest] = seats.filter((seat) => seat.playing_on && seat.player !== you);
  if (!first) return "";
  const [name, people] = [fullName(first), rest.length + 1];
  return rest.length
    ? plural(people, { one: "# player is playing on.", other: "# players are playing on." })
    : t`${name} is playing on.`;
}
