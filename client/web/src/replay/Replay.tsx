import { useEffect, useMemo } from "preact/hooks";
import { linkTo, player as visitor } from "../net/session";
import { useAnswer } from "../net/useAnswer";
import { CopyButton } from "../ui/CopyButton";
import { Frame } from "../ui/Frame";
import { Loading } from "../ui/Notice";
import { labelled, toldApart } from "../ui/namesakes";
import { Scroller } from "../ui/Scroller";
import { Standings } from "../ui/Standings";
import { Unavailable } from "../ui/Unavailable";
import { outcome } from "../watch/RoundStatus";
import { Chart } from "./Chart";
import { DealFacts } from "./DealFacts";
import { loadTimeline, Sealed } from "./load";
import { replayPath, replayQuery } from "./paths";
import { ReplayStage } from "./ReplayStage";
import { Proof, Review } from "./Review";
import { ChallengeButton, ReviewLink } from "./RunActions";
import { SealedPage } from "./Sealed";
import type { Run, Timeline } from "./timeline";
import { Viewing } from "./viewing";
import "./replay.css";

/** A closed round: its replay, a run's review, or the deal's winning line, as the address asks. */
export function Replay({ id }: { id: string }) {
  const { answer: timeline, refusal } = useAnswer(() => loadTimeline(id), [id]);
  if (refusal instanceof Sealed) return <SealedPage record={refusal.record} />;
  if (refusal) return <Unavailable what="replay" refusal={refusal} />;
  if (!timeline) return <Loading text="Fetching the replay…" />;
  if (!timeline.record.deck) return <Round timeline={timeline} />;
  const { review, line } = replayQuery();
  const reviewed = timeline.run(review);
  if (reviewed) return <Review timeline={timeline} run={reviewed} />;
  const { proof } = timeline.record;
  return line && proof ? (
    <Proof timeline={timeline} proof={proof} />
  ) : (
    <Round timeline={timeline} />
  );
}

function Round({ timeline }: { timeline: Timeline }) {
  const { record } = timeline;
  const viewing = useMemo(() => viewingFromAddress(timeline), [timeline]);
  useEffect(() => (viewing.ms.peek() ? undefined : viewing.playBriskly()), [viewing]);
  const you = visitor.value?.id;
  const title = outcome(toldApart(record.standings));
  return (
    <Frame title={`Replay: ${title}`} wide>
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
          <Sharing viewing={viewing} you={you} />
          <DealFacts record={record} />
        </div>
      </div>
    </Frame>
  );
}

function viewingFromAddress(timeline: Timeline): Viewing {
  const { run, versus, t } = replayQuery();
  const viewing = new Viewing(timeline);
  viewing.pick(timeline.run(run), timeline.run(versus));
  viewing.seek(Number(t) || 0);
  return viewing;
}

interface Props {
  viewing: Viewing;
  you?: string;
}

function StandingsAtPlayhead({ viewing, you }: Props) {
  const final = viewing.lastMoveMs.value === viewing.duration;
  return (
    <>
      <p class="muted small">{final ? "The result" : "Standings at the playhead"}</p>
      <Scroller look="many-standings">
        <Standings standings={viewing.standings.value} you={you} final={final} />
      </Scroller>
    </>
  );
}

/** For the run on the table, or else the visitor's own, or else the winner's. */
function Sharing({ viewing, you }: Props) {
  const { timeline } = viewing;
  const { id, deck } = timeline.record;
  const [first, second] = viewing.picked.value;
  const run = first ?? timeline.run(you) ?? (timeline.runs[0] as Run);
  const ms = viewing.playing.value ? 0 : viewing.lastMoveMs.value;
  const path = replayPath(id, { run: first?.player, versus: second?.player, t: String(ms || "") });
  return (
    <section class="panel">
      <h2>
        <bdi>{labelled(run)}</bdi>'s run
      </h2>
      <div class="row">
        {deck && <ReviewLink record={id} player={run.player} />}
        {deck && <ChallengeButton record={id} player={run.player} />}
        <CopyButton label={ms ? "Copy link to here" : "Copy link"} text={linkTo(path)} />
      </div>
    </section>
  );
}
