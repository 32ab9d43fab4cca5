import { plural, t } from "@lingui/core/macro";
import { list, sentences } from "../../language/format";
import { labelled } from "../../language/names";
import type { Seated } from "../../net/seated";
import { Handicaps } from "../../parts/match/LineUp";
import { MatchPodium } from "../../parts/match/MatchPodium";
import { counted, crowning, progressOf, roundName, teamName } from "../../parts/match/words";
import { Podium } from "../../parts/standings/Podium";
import { headline, outcome, podiumOf } from "../../parts/standings/verdict";
import type { Match } from "../../wire";
import { Tables } from "./Tables";

const NAMES_SHOWN = 4;

/** Between rounds: the result and its podium, or at a match's end the champion, and the table. */
export function Outcome(seated: Seated) {
  const { connection, room } = seated;
  const standings = connection.standings.value;
  const match = connection.match.value;
  const winners = room.winners ?? [];
  const result = outcome(standings, winners);
  return (
    <>
      <section class="big-result" aria-label={t`Result`}>
        {match?.over ? (
          <>
            <p class="big-eyebrow">{progressOf(match)}</p>
            <h2>{crowning(match)}</h2>
            <MatchPodium match={match} />
            <p class="muted">{t`The last round: ${result}.`}</p>
          </>
        ) : (
          <>
            <p class="big-eyebrow">
              {roundName(room, match)}
              {!!match?.played && !counted(room, match) && ` · ${t`Not counted`}`}
            </p>
            <h2>{headline(standings, winners, null)}</h2>
            <Podium {...podiumOf(standings, winners)} />
            {match && counted(room, match) && <KnockedOut match={match} />}
          </>
        )}
        <Handicaps of={standings} most={NAMES_SHOWN} />
      </section>
      <Tables {...seated} />
    </>
  );
}

/** Who went out of a knockout in the round that has just closed. They may be far down the table. */
function KnockedOut({ match }: { match: Match }) {
  const justOut = ({ out }: { out: number | null }) => out === match.played;
  const gone = match.teams
    ? match.team_table.filter(justOut).map(({ team }) => teamName(team))
    : match.table.filter(justOut).map(labelled);
  const out = gone.length;
  if (!out) return null;
  const left = (match.teams ? match.team_table : match.table).filter(
    ({ out }) => out === null,
  ).length;
  const names = list(gone);
  const news =
    out > NAMES_SHOWN
      ? plural(out, { one: "# racer is out.", other: "# racers are out." })
      : plural(out, { one: `${names} is out.`, other: `${names} are out.` });
  return (
    <p>{sentences(news, plural(left, { one: "# is still in.", other: "# are still in." }))}</p>
  );
}
