import { plural, t } from "@lingui/core/macro";
import { useMemo } from "preact/hooks";
import { dateAndTime, playerCount } from "../../language/format";
import { inline } from "../../language/inline";
import { toldApart } from "../../language/names";
import { request } from "../../net/api";
import { linkTo, player as visitor } from "../../net/session";
import { useAnswer } from "../../net/useAnswer";
import { Frame } from "../../parts/frame/Frame";
import { Unavailable } from "../../parts/frame/Unavailable";
import { MatchPanel } from "../../parts/match/MatchPanel";
import { MatchPodium } from "../../parts/match/MatchPodium";
import { crowning } from "../../parts/match/words";
import { CopyButton } from "../../widgets/CopyButton";
import { Loading } from "../../widgets/Notice";
import type { MatchReport } from "../../wire";
import { RoundGrid } from "./RoundGrid";

const REFRESH_MS = 10_000;

/** A stored match. The page follows one that is still being played, round by round. */
export function MatchPage({ id }: { id: string }) {
  const { answer, refusal } = useAnswer(
    () => request("GET", "/api/matches/{match_id}", { path: { match_id: id } }),
    [id],
    ({ over }) => (over ? null : REFRESH_MS),
  );
  const match = useMemo(() => answer && { ...answer, table: toldApart(answer.table) }, [answer]);
  if (refusal && (!match || refusal.code === "no_such_match")) {
    const why = t`A match gets its page when its first round has closed. Check that the whole link was copied.`;
    return <Unavailable what="match" refusal={refusal} whyMissing={why} />;
  }
  if (!match) return <Loading />;
  const you = visitor.value?.id;
  return (
    <Frame
      title={`${inline(match.name ?? t({ message: "Match", comment: "A series of rounds." }))}: ${headline(match)}`}
    >
      <div class="match-page">
        <Banner match={match} you={you} />
        <MatchPanel match={match} you={you} />
        <RoundGrid match={match} you={you} />
      </div>
    </Frame>
  );
}

function headline(match: MatchReport, you?: string): string {
  const { over, played, rounds } = match;
  return over
    ? crowning(match, you)
    : t`${played} of ${plural(rounds, { one: "# round", other: "# rounds" })} played`;
}

function Banner({ match, you }: { match: MatchReport; you?: string }) {
  const { id, name, started_at, table, format, over, abandoned } = match;
  const players = table.length;
  return (
    <section class="felt on-felt banner match-banner">
      <p class="eyebrow">
        <bdi>{name ?? t`A match`}</bdi>
      </p>
      <h1>{headline(match, you)}</h1>
      <p class="muted">
        {format === "knockout"
          ? t`A knockout of ${plural(players, { one: "# player", other: "# players" })}`
          : playerCount(players)}
        <br />
        {dateAndTime(started_at)}
      </p>
      <MatchPodium match={match} you={you} />
      {!over && <p>{t`There is no champion yet. Each round will show here once it has closed.`}</p>}
      {abandoned && (
        <p>{t`Nobody came back to finish this match, so it ended with the table as it stood.`}</p>
      )}
      <div class="row">
        <a class="button" href={`/api/matches/${id}.xlsx`} download>
          {t`Download spreadsheet`}
        </a>
        <CopyButton label={t`Copy link`} text={linkTo(`/match/${id}`)} />
      </div>
    </section>
  );
}
