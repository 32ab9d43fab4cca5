import { plural, t } from "@lingui/core/macro";
import { list, sentences } from "../../language/format";
import { labelled } from "../../language/names";
import type { Match, MatchRow, TeamRow } from "../../wire";
import { Podium, type PodiumRow } from "../standings/Podium";
import { championsOf, outText, pointsText, teamName } from "./words";

const NAMES_SHOWN = 8;

/** The podium of a match that is over, of its teams if it has any. `crowning` is its headline. */
export function MatchPodium({ match, you }: { match: Match; you?: string | null }) {
  if (!match.champions.length) return null;
  if (!match.teams) {
    const rows = match.table.map((row) => ({ ...row, score: scoreOf(match, row) }));
    return <Podium rows={rows} margin={margin(match)} you={you} crowned />;
  }
  const yours = match.table.find(({ player }) => player === you)?.team;
  const rows = match.team_table.map(
    (row): PodiumRow => ({
      player: teamName(row.team),
      name: teamName(row.team),
      kind: "person",
      program: false,
      strength: null,
      mark: 0,
      rank: row.rank,
      score: scoreOf(match, row),
    }),
  );
  return (
    <Podium
      rows={rows}
      margin={sentences(margin(match), members(match))}
      you={yours ? teamName(yours) : null}
      crowned
    />
  );
}

/** A knockout's places don't go by points, so its winner may have fewer than the others. */
function scoreOf(
  { format, played, rounds }: Match,
  { rank, points, out }: MatchRow | TeamRow,
): string {
  if (format !== "knockout") return pointsText(points);
  if (out !== null) return outText(out);
  if (rank === 1) return t`champion`;
  return played < rounds
    ? t({ message: "not knocked out", comment: "Of a side in a knockout that was ended early." })
    : t`finalist`;
}

function margin({ teams, table, team_table, format }: Match): string {
  const [first, second] = teams ? team_table : table;
  if (!first || !second) return "";
  if (first.rank === second.rank) return t`Level on points, cards and time.`;
  if (format === "knockout") return "";
  const points = Number((first.points - second.points).toFixed(2));
  if (points > 0) return t`Won by ${plural(points, { one: "# point", other: "# points" })}.`;
  return first.cards > second.cards
    ? t`Level on points, and won on cards.`
    : t`Level on points, and won on time.`;
}

function members(match: Match): string {
  const all = championsOf(match).map(labelled);
  const others = all.length - NAMES_SHOWN;
  const names = list(
    others > 1
      ? [...all.slice(0, NAMES_SHOWN), plural(others, { one: "# other", other: "# others" })]
      : all,
  );
  return all.length > 1 ? t`Champions: ${names}.` : t`Champion: ${names}.`;
}
