import { plural, t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useEffect, useMemo } from "preact/hooks";
import { namesMoment, replayPath, replayQuery } from "../../browser/paths";
import { labelled, toldApart } from "../../language/names";
import { linkTo, player as visitor } from "../../net/session";
import { Frame } from "../../parts/frame/Frame";
import { Unavailable } from "../../parts/frame/Unavailable";
import { MatchOfRound } from "../../parts/match/OwnMatches";
import { PlayedBefore } from "../../parts/player/SignIn";
import { ReplayStage } from "../../parts/replay/ReplayStage";
import { ChallengeButton, ReviewLink } from "../../parts/replay/RunActions";
import { SealedPage } from "../../parts/replay/Sealed";
import { type Run, Timeline } from "../../parts/replay/timeline";
import { useReplay } from "../../parts/replay/useReplay";
import { Viewing } from "../../parts/replay/viewing";
import { Standings } from "../../parts/standings/Standings";
import { outcome } from "../../parts/standings/verdict";
import { CopyButton } from "../../widgets/CopyButton";
import { Loading } from "../../widgets/Notice";
import { Scroller } from "../../widgets/Scroller";
import { Chart } from "./Chart";
import { DealFacts } from "./DealFacts";
import { Proof, RunReview } from "./RunReview";

/** A closed round: its replay, a run's review, or the deal's winning line, as the address asks. */
export function ReplayPage({ id }: { id: string }) {
  const { answer: timeline, refusal } = useReplay(id);
  if (!timeline) {
    if (refusal) return <Unavailable what="replay" refusal={refusal} />;
    return <Loading text={t`Fetching the replay…`} />;
  }
  if (!(timeline instanceof Timeline)) return <SealedPage record={timeline} />;
  const { review, line } = replayQuery();
  const reviewed = timeline.run(review);
  if (reviewed && mayReview(timeline, reviewed))
    return <RunReview timeline={timeline} run={reviewed} />;
  if (!timeline.record.deck) return <Round timeline={timeline} />;
  const { proof } = timeline.record;
  return line && proof ? (
    <Proof timeline={timeline} proof={proof} />
  ) : (
    <Round timeline={timeline} />
  );
}

/** While a deal is secret, a run's review is for its player alone. */
const mayReview = ({ record }: Timeline, run: Run): boolean =>
  !!record.deck || run.player === visitor.value?.id;

function Round({ timeline }: { timeline: Timeline }) {
  const { record } = timeline;
  const viewing = useMemo(() => new Viewing(timeline, replayQuery()), [timeline]);
  useEffect(() => (namesMoment(viewing.query) ? undefined : viewing.playBriskly()), [viewing]);
  const you = visitor.value?.id;
  const title = outcome(toldApart(record.standings), record.winners);
  return (
    <Frame title={t`Replay: ${title}`} wide>
      <div class="theatre replay">
        <div class="screen">
          <ReplayStage viewing={viewing} you={you} />
          <Chart viewing={viewing} />
        </div>
        <div class="sidelines">
          <section class="panel">
            <h1>{title}</h1>
            <StandingsAtPlayhead viewing={viewing} you={you} />
          </section>
          {record.deal && (
            <a class="button" href={`/deals/${record.deal}`}>
              {t`Back to the deal`}
            </a>
          )}
          <Sharing viewing={viewing} you={you} />
          {record.kind === "race" && <MatchOfRound record={record.id} />}
          <div class="panel folds">
            <DealFacts record={record} />
          </div>
        </div>
      </div>
    </Frame>
  );
}

interface Props {
  viewing: Viewing;
  you?: string;
}

function StandingsAtPlayhead({ viewing, you }: Props) {
  const { id, day } = viewing.timeline.record;
  const moves = viewing.lockstep.value;
  const winners = viewing.winners.value;
  const when =
    moves === null
      ? t`Standings at the playhead`
      : t`Standings after ${plural(moves, { one: "# move", other: "# moves" })} each`;
  return (
    <>
      <p class="muted small">{winners ? t`The result` : when}</p>
      <Scroller look="many-standings">
        <Standings
          standings={viewing.standings.value}
          you={you}
          winners={winners}
          daily={day && id}
        />
      </Scroller>
    </>
  );
}

/** The actions apply to the run that is shown, or else the visitor's own, or else the winner's. */
function Sharing({ viewing, you }: Props) {
  const { timeline, query } = viewing;
  const { id, deck } = timeline.record;
  const [first] = viewing.picked.value;
  const run = first ?? timeline.run(you) ?? (timeline.runs[0] as Run);
  const name = labelled(run);
  return (
    <section class="panel">
      <h2 class="sentence">
        <Trans>
          <bdi>{name}</bdi>'s run
        </Trans>
      </h2>
      <div class="row">
        {mayReview(timeline, run) && <ReviewLink record={id} player={run.player} />}
        {deck && !run.head_start && <ChallengeButton record={id} player={run.player} />}
        <CopyButton
          label={namesMoment(query) ? t`Copy link to here` : t`Copy link`}
          text={linkTo(replayPath(id, query))}
        />
      </div>
      {deck && <PlayedBefore />}
    </section>
  );
}
