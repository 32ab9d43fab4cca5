import { plural, t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { replayPath } from "../../browser/paths";
import { navigate } from "../../browser/router";
import type { Move } from "../../engine/moves";
import { localTime } from "../../language/days";
import { fullName, labelled } from "../../language/names";
import { request } from "../../net/api";
import { createRoom } from "../../net/session";
import { useAnswer } from "../../net/useAnswer";
import { EnterButton } from "../../parts/entry/EnterButton";
import { Frame } from "../../parts/frame/Frame";
import { describeReason, explain } from "../../parts/replay/narration";
import type { Run, Timeline } from "../../parts/replay/timeline";
import { Picker } from "../../parts/spectate/Picker";
import { headStartOf } from "../../parts/standings/Standings";
import { CardFace } from "../../parts/table/CardFace";
import type { Position, Reason, Review } from "../../wire";
import { LineStage, LoneTable } from "./LineStage";
import { WhereTimeWent } from "./WhereTimeWent";

interface Props {
  timeline: Timeline;
  run: Run;
}

/** The solver's review of a run, with a winning line from its last winnable position. */
export function RunReview({ timeline, run }: Props) {
  const { id } = timeline.record;
  const [tries, setTries] = useState(0);
  const { answer: review, refusal } = useAnswer(
    () =>
      request("GET", "/api/records/{record_id}/reviews/{player_id}", {
        path: { record_id: id, player_id: run.player },
      }),
    [tries, !timeline.record.deck],
  );

  const [goTo, setGoTo] = useState<{ seq: number; review: Review }>();

  const name = labelled(run);
  // A win with no line to show stays as it ended.
  const stays = review?.finding === "won" && !review.line.length;
  const seq = (stays ? null : review?.last_winnable) ?? run.line.moves.length;
  const start = useMemo(() => run.line.gameAfter(seq), [run, seq]);
  const stage = review?.line.length ? (
    <LineStage
      start={start}
      moves={review.line}
      named={review.reason?.cards}
      goTo={goTo?.review === review ? goTo : undefined}
    />
  ) : (
    <div class="stage">
      <LoneTable game={start} highlight={run.line.moves[seq]} instant>
        {seq < run.line.moves.length
          ? t`The last position known to be winnable`
          : t`Where the run ended`}
      </LoneTable>
    </div>
  );
  return (
    <Study title={t`Review of ${name}'s run`} stage={stage} record={id}>
      {timeline.runs.length > 1 && (
        <Picker
          views={{}}
          players={timeline.runs}
          picked={run.player}
          onPick={(review) => navigate(replayPath(id, { review }), { replace: true })}
        />
      )}
      <div class="findings" role="status">
        {run.head_start > 0 && <span class="tag brass">{headStartOf(run.head_start)}</span>}
        {review ? (
          <Verdict
            review={review}
            timeline={timeline}
            run={run}
            onShow={(seq) => setGoTo({ seq, review })}
          />
        ) : !refusal ? (
          <p class="muted">{t`The solver is walking back through the run. It takes a few seconds.`}</p>
        ) : refusal.code === "busy" ? (
          <p class="muted">{t`The solver is busy with other reviews. This page will ask again.`}</p>
        ) : (
          <>
            <p>{refusal.message}</p>
            <button type="button" class="button" onClick={() => setTries(tries + 1)}>
              {t`Ask again`}
            </button>
          </>
        )}
      </div>
      <WhereTimeWent timeline={timeline} run={run} />
    </Study>
  );
}

interface VerdictProps extends Props {
  review: Review;
  onShow: (seq: number) => void;
}

function Verdict({ review, timeline, run, onShow }: VerdictProps) {
  const { headline, details } = explain(review, fullName(run), run.line);
  const [fact, ...caveats] = details;
  const [record, player, seq] = [timeline.record.id, run.player, review.last_winnable ?? 0];
  const next = run.line.momentOf(seq + 1);
  const opening = !timeline.record.deck && localTime(timeline.record.opens_at ?? 0);
  return (
    <>
      <h2>{headline}</h2>
      {fact && <p>{fact}</p>}
      {review.reason && <Why reason={review.reason} onShow={onShow} />}
      {caveats.map((caveat) => (
        <p key={caveat} class="muted small">
          {caveat}
        </p>
      ))}
      {opening && (
        <p class="muted small">{t`The deal is still secret. You can see a way to win, and try again, on ${opening}.`}</p>
      )}
      <div class="row">
        {!opening && <Practise resume={{ record, player, seq }} />}
        {review.finding === "lost" && (
          <a class="button" href={replayPath(record, { run: player, t: String(next) })}>
            {t`See the move played`}
          </a>
        )}
      </div>
    </>
  );
}

/** The cards are drawn here too, since on the table they may still be face down. */
function Why({ reason, onShow }: { reason: Reason; onShow: (seq: number) => void }) {
  return (
    <div class="why">
      <p>{describeReason(reason)}</p>
      <div class="why-cards" aria-hidden="true">
        {reason.cards.map((card) => (
          <CardFace key={card} card={card} detail="plain" />
        ))}
      </div>
      <button type="button" class="button small" onClick={() => onShow(reason.at)}>
        {t`Show me`}
      </button>
    </div>
  );
}

/** The line that proved a graded deal winnable before it was dealt. */
export function Proof({ timeline, proof }: { timeline: Timeline; proof: readonly Move[] }) {
  const { id } = timeline.record;
  const moves = proof.length;
  const stage = <LineStage start={timeline.opening} moves={proof} autoplay />;
  return (
    <Study title={t`A winning line`} stage={stage} record={id}>
      <div class="findings">
        <p>
          {t`This deal was proven winnable before it was dealt. ${plural(moves, { one: "This # move is", other: "These # moves are" })} the proof: one way to 52, and perhaps not the shortest.`}
        </p>
        <Practise resume={{ record: id, player: (timeline.runs[0] as Run).player, seq: 0 }} />
      </div>
    </Study>
  );
}

function Practise({ resume }: { resume: Position }) {
  return (
    <EnterButton
      look="primary"
      label={resume.seq ? t`Try again from here` : t`Try the deal again`}
      ask={() => createRoom({ practice: true, resume })}
    />
  );
}

interface StudyProps {
  title: string;
  record: string;
  stage: ComponentChildren;
  children: ComponentChildren;
}

function Study({ title, record, stage, children }: StudyProps) {
  return (
    <Frame title={title} wide>
      <div class="theatre study">
        <div class="sidelines">
          <section class="panel">
            <a class="small" href={replayPath(record)}>
              {t`← The replay`}
            </a>
            <h1>{title}</h1>
            {children}
          </section>
        </div>
        <div class="screen">{stage}</div>
      </div>
    </Frame>
  );
}
