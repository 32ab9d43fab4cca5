import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { replayPath } from "../replay/paths";
import { Choices } from "../ui/Choices";
import { count, ordinal, scoreTime } from "../ui/format";
import { Icon } from "../ui/Icon";
import { type Tagged, withTags } from "../ui/namesakes";
import { Pager } from "../ui/Pager";
import { PlayerName } from "../ui/Standings";
import { isGolden } from "../ui/verdict";
import type { Entry, Leaderboard as Page } from "../wire";
import { shortDayName } from "./days";
import { Histogram } from "./Histogram";
import { type Span, useLeaderboard } from "./useLeaderboard";
import "./leaderboard.css";

const PAGE_ROWS = 25;
const SPANS: Span[] = ["day", "week"];

export interface Subject {
  day: string;
  /** More results may come for the day's week. */
  live: boolean;
  /** The day's deal is no longer secret. */
  open?: boolean;
  group?: string;
}

type Props = Subject & { picker?: ComponentChildren; children?: ComponentChildren };

export function Leaderboard({ picker, children, ...subject }: Props) {
  const [span, setSpan] = useState<Span>("day");
  const [offset, setOffset] = useState(0);
  useEffect(() => setOffset(0), [span, subject.group, subject.day]);
  const { answer: page, refusal, following } = useLeaderboard({ ...subject, span, offset });
  const settled = subject.open && (span === "day" || !subject.live);
  return (
    <section class="panel stack leaderboard" aria-label="Leaderboard">
      <div class="row spread">
        <h2>Leaderboard</h2>
        {following && !settled && <span class="tag good">live</span>}
      </div>
      <div class="leaderboard-choices">
        {picker}
        <Choices label="Period" options={SPANS} value={span} onChange={setSpan} />
      </div>
      {refusal && !page && <p role="alert">{refusal.message}</p>}
      {page?.total === 0 && (
        <p class="empty muted">
          {settled ? "Nobody played." : "No results yet. The first one will show here."}
        </p>
      )}
      {!!page?.total && (
        <>
          <Summary {...page} />
          {page.total > 1 && <Histogram {...page} />}
          <Entries page={page} replays={subject.open || (!!subject.group && !!page.you)} />
          <Pager offset={offset} size={PAGE_ROWS} total={page.total} onChange={setOffset} />
        </>
      )}
      {children}
    </section>
  );
}

function Summary({ you, total, percentile, first_day, last_day }: Page) {
  const notes = [
    you && total > 1 && percentile && `You beat or tied ${percentile}% of the others.`,
    first_day !== last_day &&
      `Cards and times are summed, ${shortDayName(first_day)} to ${shortDayName(last_day)}.`,
  ];
  return (
    <p class="leaderboard-summary" role="status">
      <b>{you ? `You are ${ordinal(you.rank)} of ${total}` : count(total, "player")}</b>{" "}
      <span class="muted small">{notes.filter(Boolean).join(" ")}</span>
    </p>
  );
}

/** The page, and before or after it the visitor's neighbourhood if that lies on another. */
function Entries({ page, replays }: { page: Page; replays: boolean }) {
  const { standings, neighbours, you } = page;
  const listed = new Set(standings.map(({ player }) => player));
  const elsewhere = you && !listed.has(you.player) ? neighbours : [];
  const everyone = [...standings, ...neighbours];
  const list = (label: string, entries: readonly Entry[]) => (
    <ol class="entries plain-list figures" aria-label={label}>
      {withTags(entries, everyone).map((entry) => {
        const own = entry.player === you?.player;
        return <Row key={entry.player} entry={entry} own={own} replay={replays} />;
      })}
    </ol>
  );
  return (
    <>
      {elsewhere.length > 0 && (
        <>
          <h3 class="muted small">Around you</h3>
          {list("Around you", elsewhere)}
          <h3 class="muted small">{page.offset ? "All places" : "The top"}</h3>
        </>
      )}
      {list("Places", standings)}
    </>
  );
}

function Row({ entry, own, replay }: { entry: Tagged<Entry>; own: boolean; replay: boolean }) {
  const { name, tag, rank, cards, time_ms, record } = entry;
  return (
    <li data-you={own} data-gold={isGolden(entry)}>
      <span class="standing-rank">{rank}</span>
      <span class="standing-who">
        <PlayerName name={name} tag={tag} kind="person" />
        {own && <span class="visually-hidden">(you)</span>}
      </span>
      <b>
        {cards}
        <span class="visually-hidden"> cards</span>
      </b>
      <span class="muted small">{scoreTime(time_ms)}</span>
      {replay && record && (
        <a href={replayPath(record)} title="Replay" aria-label={`Replay of ${name} #${tag}`}>
          <Icon name="eye" />
        </a>
      )}
    </li>
  );
}
