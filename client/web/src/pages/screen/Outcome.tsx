import { plural, t } from "@lingui/core/macro";
import { useEffect, useMemo, useState } from "preact/hooks";
import { list, sentences } from "../../language/format";
import { language } from "../../language/i18n";
import { labelled } from "../../language/names";
import type { Seated } from "../../net/seated";
import { Handicaps } from "../../parts/match/LineUp";
import { MatchPodium } from "../../parts/match/MatchPodium";
import { counted, crowning, progressOf, roundName, teamName } from "../../parts/match/words";
import { Timeline } from "../../parts/replay/timeline";
import { useReplay } from "../../parts/replay/useReplay";
import { Podium } from "../../parts/standings/Podium";
import { PlayerName } from "../../parts/standings/Standings";
import { headline, outcome, podiumOf } from "../../parts/standings/verdict";
import { reducedMotion } from "../../parts/table/motion";
import type { Match, Standing } from "../../wire";
import { type Award, awardOf } from "./award";
import { FinishReplay } from "./FinishReplay";
import { finishOf } from "./finish";
import { cue } from "./Sounds";
import { Tables } from "./Tables";

const NAMES_SHOWN = 4;

/** How long the result waits for the round's record, before it goes ahead without a replay. */
const PATIENCE_MS = 5000;

/** Between rounds: a replay of the finish, unless the viewer wants no motion, and then the result. */
export function Outcome(seated: Seated) {
  const { connection, room } = seated;
  const standings = connection.standings.value;
  const winners = room.winners ?? [];
  const { answer, refusal } = useReplay(room.record ?? "");
  const [finish, award] = useMemo(
    () => (answer instanceof Timeline ? [finishOf(answer), awardOf(answer)] : []),
    [answer, language()],
  );
  const [replaying, setReplaying] = useState(winners.length > 0 && !reducedMotion());
  const end = () => setReplaying(false);
  useEffect(() => {
    const timer = finish ? undefined : setTimeout(end, answer || refusal ? 0 : PATIENCE_MS);
    return () => clearTimeout(timer);
  }, [answer, refusal]);
  if (!replaying) return <Result {...seated} award={award} />;
  return (
    <section class="big-replay" aria-label={t`Result`}>
      <h2>{headline(standings, winners, null)}</h2>
      {finish && <FinishReplay finish={finish} standings={standings} onEnd={end} />}
    </section>
  );
}

/** The round's podium, or at a match's end the champion's, with the award and the table. */
function Result({ award, ...seated }: Seated & { award?: Award }) {
  const { connection, room } = seated;
  const standings = connection.standings.value;
  const match = connection.match.value;
  const winners = room.winners ?? [];
  const result = outcome(standings, winners);
  useEffect(() => void ((winners.length || match?.over) && cue("podium")), [match?.over]);
  return (
    <div class="big-outcome">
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
      </section>
      <Tables {...seated} />
      <footer>
        {award && <Awarded {...award} standings={standings} />}
        <Handicaps of={standings} most={NAMES_SHOWN} />
      </footer>
    </div>
  );
}

function Awarded({ run, title, fact, standings }: Award & { standings: readonly Standing[] }) {
  const who = standings.find(({ player }) => player === run.player);
  if (!who) return null;
  return (
    <p class="big-award">
      <strong>{title}</strong>
      <span class="big-award-who">
        <PlayerName plain {...who} />
      </span>
      <span class="muted">{fact}</span>
    </p>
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
