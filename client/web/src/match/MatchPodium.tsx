import { labelled } from "../ui/namesakes";
import { Podium, type PodiumRow } from "../ui/Podium";
import type { Match, MatchRow, TeamRow } from "../wire";
import { championsOf, outText, pointsText, teamName } from "./words";

const NAMES_SHOWN = 8;
const LIST = new Intl.ListFormat("en-GB");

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
      rank: row.rank,
      score: scoreOf(match, row),
    }),
  );
  return (
    <Podium rows={rows} margin={members(match)} you={yours ? teamName(yours) : null} crowned />
  );
}

/** A knockout's places don't go by points, so its winner may have fewer than the others. */
function scoreOf(
  { format, played, rounds }: Match,
  { rank, points, out }: MatchRow | TeamRow,
): string {
  if (format !== "knockout") return pointsText(points);
  if (out !== null) return outText(out);
  if (rank === 1) return "champion";
  return played < rounds ? "still in" : "finalist";
}

function margin({ table: [first, second], format }: Match): string {
  if (!first || !second) return "";
  if (first.rank === second.rank) return "Level on points, cards and time.";
  if (format === "knockout") return "";
  if (first.points > second.points) return `Won by ${pointsText(first.points - second.points)}.`;
  return `Level on points, and won on ${first.cards > second.cards ? "cards" : "time"}.`;
}

function members(match: Match): string {
  const names = championsOf(match).map(labelled);
  const more = names.length - NAMES_SHOWN;
  const shown = more > 1 ? [...names.slice(0, NAMES_SHOWN), `${more} more`] : names;
  return `${names.length > 1 ? "Champions" : "Champion"}: ${LIST.format(shown)}.`;
}
