import { plural, t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { replayPath } from "../../browser/paths";
import { cardCount, clockTime } from "../../language/format";
import { fullName, labelled, toldApart } from "../../language/names";
import { request } from "../../net/api";
import { loadSession, player as reader } from "../../net/session";
import { useAnswer } from "../../net/useAnswer";
import { ownGroups } from "../../parts/group/ownGroups";
import { nextDeed, possiblePlay } from "../../parts/replay/narration";
import type { RoundRecord, Run, Timeline } from "../../parts/replay/timeline";
import { fetchReplay } from "../../parts/replay/useReplay";
import { Select } from "../../widgets/Choices";
import { Fold } from "../../widgets/Fold";
import { passedBy, passes, pauses, splits } from "./timeUse";

const LISTED = 3;

/** The run and the rival that were last looked at, so that Back from a moment finds them again. */
let studied: { run: string; rival?: string } | undefined;

interface Props {
  timeline: Timeline;
  run: Run;
}

const idOf = ({ timeline, run }: Props) => `${timeline.record.id} ${run.player}`;
const time = (ms: number) => clockTime(Math.round(ms / 1000) * 1000);

/** A run's passes, missed plays, pauses and splits. Each links to its moment in the replay. */
export function WhereTimeWent(props: Props) {
  if (props.run.line.moves.length <= props.run.inherited) return null;
  return (
    <Fold title={t`Where the time went`} open={studied?.run === idOf(props)}>
      <Findings key={idOf(props)} {...props} />
      <Splits key={`splits ${idOf(props)}`} {...props} />
    </Fold>
  );
}

interface MomentProps extends Props {
  seq: number;
  versus?: string;
  /** The review that the link is on, if that is not the linked run's own. */
  from?: Props;
  rival?: string;
  look?: string;
  children: ComponentChildren;
}

function Moment({ timeline, run, seq, versus, from, rival, look, children }: MomentProps) {
  const query = { run: run.player, versus, t: String(run.line.momentOf(seq)) };
  const remember = () => {
    studied = { run: idOf(from ?? { timeline, run }), rival };
  };
  return (
    <a class={look} href={replayPath(timeline.record.id, query)} onClick={remember}>
      {children}
    </a>
  );
}

function Findings(props: Props) {
  const { run } = props;
  const [laps, missed, waits] = useMemo(
    () => [passes(run), passedBy(run), pauses(run)] as const,
    [run],
  );
  const row = (seq: number, what: string, note: string) => (
    <li key={seq + what}>
      <Moment {...props} seq={seq}>
        <b>{time(run.line.momentOf(seq))}</b>
        <span>
          {what}
          <small>{note}</small>
        </span>
      </Moment>
    </li>
  );
  return (
    <>
      <section class="time-use">
        <h3>{t`Passes through the stock`}</h3>
        <ol class="time-passes">
          {laps.map(({ seq, ms, idle }, index) => (
            <li key={seq}>
              <Moment {...props} seq={seq} look={idle ? "idle" : undefined}>
                <small>{index + 1}</small> {time(ms)}
                {idle && <span class="visually-hidden"> {t`No card played`}</span>}
              </Moment>
            </li>
          ))}
        </ol>
        {laps.some(({ idle }) => idle) && (
          <p class="time-key small" aria-hidden="true">{t`No card played`}</p>
        )}
      </section>
      {missed.length > 0 && (
        <section class="time-use">
          <h3>{t`Plays passed by`}</h3>
          <ul class="time-moments">
            {missed.slice(0, LISTED).map(({ seq, ms, move, played }) => {
              const wait = time(ms);
              const note = played ? t`Played ${wait} later` : t`Never played`;
              return row(seq, possiblePlay(run.line, seq, move), note);
            })}
          </ul>
          <p class="muted small">
            {t`${plural(missed.length, { one: "# play", other: "# plays" })} in all. Waiting is sometimes right.`}
          </p>
        </section>
      )}
      {waits.length > 0 && (
        <section class="time-use">
          <h3>{t`Longest pauses`}</h3>
          <ul class="time-moments">
            {waits.slice(0, LISTED).map(({ seq, ms }) => {
              const [wait, deed] = [time(ms), nextDeed(fullName(run), run.line, seq)];
              const then = t({
                message: `Then ${deed}`,
                comment: "The deed is a whole clause, such as: Ann drew from the stock",
              });
              return row(seq, t`${wait} without a move`, then);
            })}
          </ul>
        </section>
      )}
    </>
  );
}

/** A record doesn't name its challenge, so that is looked for among the reader's latest. */
async function fellowChallengers(id: string) {
  await loadSession();
  if (!reader.peek()) return [];
  const { challenges } = await request("GET", "/api/challenges");
  const lists = challenges.map(({ attempts, own, unlisted }) =>
    [...attempts, unlisted, own].filter((attempt) => !!attempt),
  );
  return lists.find((list) => list.some(({ record }) => record === id)) ?? [];
}

/** Those who played the same shared deal apart, and whose runs this reader may see. */
async function playedApart({ id, kind, day, deal, deck }: RoundRecord) {
  if (kind === "challenge") return fellowChallengers(id);
  if (deal)
    return (await request("GET", "/api/deals/{deal_id}", { path: { deal_id: deal } })).standings;
  if (!day) return [];
  // While the deal is secret, only the runs of a reader's own groups are shown to them.
  const groups = [...(await ownGroups()).map(({ id }) => id), ...(deck ? [undefined] : [])];
  const boards = groups.map((group) =>
    request("GET", "/api/daily/{day}/leaderboard", { path: { day }, query: { group } }),
  );
  return (await Promise.all(boards)).flatMap((board) => [...board.standings, ...board.neighbours]);
}

function Splits(props: Props) {
  const { timeline, run } = props;
  const { answer: apart = [] } = useAnswer(async () => playedApart(timeline.record), []);
  const rivals = new Map<string, { name: string; record?: string }>();
  for (const each of timeline.runs) rivals.set(each.player, { name: labelled(each) });
  for (const { record, ...each } of toldApart([...apart]))
    if (record) rivals.set(each.player, { name: fullName(each), record });
  rivals.delete(run.player);

  const [picked, pick] = useState(studied?.rival ?? "");
  const [player = "", { record } = { record: undefined }] =
    [...rivals].find(([id]) => id === picked) ?? [...rivals][0] ?? [];
  const { answer, refusal } = useAnswer(async () => record && fetchReplay(record), [record]);
  if (!player) return null;
  const other = record ? answer : timeline;
  const rival = other && "run" in other && other.run(player);
  return (
    <section class="time-use">
      <h3>
        {t({ message: "Splits", comment: "The times at points along the way, as in a race." })}
      </h3>
      {rivals.size > 1 && (
        <Select
          label={t`Rival`}
          options={[...rivals.keys()]}
          value={player}
          onChange={pick}
          describe={(id) => rivals.get(id)?.name ?? ""}
        />
      )}
      {rival ? (
        <SplitTable own={props} rival={{ timeline: other, run: rival }} />
      ) : (
        <p class="muted small">
          {refusal?.message ?? (other && !("run" in other) && t`Still secret`)}
        </p>
      )}
    </section>
  );
}

function SplitTable({ own, rival }: { own: Props; rival: Props }) {
  const rows = useMemo(() => splits(own.run, rival.run), [own.run, rival.run]);
  const cell = (one: Props, other: Props, seq: number | null, behindMs?: number) => (
    <td>
      {seq === null ? (
        "–"
      ) : (
        <Moment
          {...one}
          seq={seq}
          versus={one.timeline === other.timeline ? other.run.player : undefined}
          from={own}
          rival={rival.run.player}
        >
          {time(one.run.line.momentOf(seq))}
        </Moment>
      )}
      {!!behindMs && (
        <small data-behind={behindMs > 0}>
          {behindMs > 0 ? " +" : " −"}
          {time(Math.abs(behindMs))}
        </small>
      )}
    </td>
  );
  const second = ({ run }: Props, seq: number) => Math.round(run.line.momentOf(seq) / 1000) * 1000;
  return (
    <table class="time-splits">
      <thead>
        <tr>
          <td />
          {[own, rival].map(({ run }) => (
            <th key={run.player} scope="col">
              <bdi>{labelled(run)}</bdi>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ goal, own: mine, rival: theirs }) => (
          <tr key={goal}>
            <th scope="row">{goal === "reserve" ? t`Reserve cleared` : cardCount(goal)}</th>
            {cell(own, rival, mine, mine && theirs ? second(own, mine) - second(rival, theirs) : 0)}
            {cell(rival, own, theirs)}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
