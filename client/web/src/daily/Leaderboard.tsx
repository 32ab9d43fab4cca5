import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { replayPath } from "../replay/paths";
import { Choices } from "../ui/Choices";
import { count, ordinal } from "../ui/format";
import { Icon } from "../ui/Icon";
import { type Tagged, withTags } from "../ui/namesakes";
import { Pager } from "../ui/Pager";
import { PlayerName } from "../ui/Standings";
import { isGolden } from "../ui/verdict";
import type { Entry, Leaderboard as Page } from "../wire";
import { shortDayName, summedTime } from "./days";
import { Histogram } from "./Histogram";
import { Reactions } from "./Reactions";
import { type Span, useLeaderboard } from "./useLeaderboard";
import "./leaderboard.css";

const PAGE_ROWS = 25;
const PUBLIC_SPANS: Span[] = ["day", "week"];
const GROUP_SPANS: Span[] = [...PUBLIC_SPANS, "month", "all"];
const SPAN_NAMES: Record<Span, string> = {
  day: "Day",
  week: "Week",
  month: "Month",
  all: "All time",
};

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
  const [wanted, setSpan] = useState<Span>("day");
  const spans = subject.group ? GROUP_SPANS : PUBLIC_SPANS;
  const span = spans.includes(wanted) ? wanted : "day";
  const [offset, setOffset] = useState(0);
  useEffect(() => setOffset(0), [span, subject.group, subject.day]);
  const day = span === "all" ? "today" : subject.day;
  const { answer: page, refusal, following } = useLeaderboard({ ...subject, day, span, offset });
  const short = PUBLIC_SPANS.includes(span);
  const settled = subject.open && short && (span === "day" || !subject.live);
  return (
    <section class="panel stack leaderboard" aria-label="Leaderboard">
      <div class="row spread">
        <h2>Leaderboard</h2>
        {following && !settled && <span class="tag good">live</span>}
      </div>
      <div class="leaderboard-choices">
        {picker}
        <Choices
          label="Period"
          options={spans}
          describe={(each) => SPAN_NAMES[each]}
          value={span}
          onChange={setSpan}
        />
      </div>
      {refusal && !page && <p role="alert">{refusal.message}</p>}
      {page?.total === 0 && (
        <p class="empty muted">
          {settled ? "Nobody played." : "No results yet. The first one will show here."}
        </p>
      )}
      {!!page?.total && (
        <>
          <Summary {...page} span={span} />
          {page.total > 1 && short && <Histogram {...page} />}
          <Entries
            page={page}
            group={subject.group}
            replays={subject.open || (!!subject.group && !!page.you)}
          />
          <Pager offset={offset} size={PAGE_ROWS} total={page.total} onChange={setOffset} />
        </>
      )}
      {children}
    </section>
  );
}

function Summary({ you, total, percentile, first_day, last_day, span }: Page & { span: Span }) {
  const notes = [
    you && total > 1 && percentile && `You beat or tied ${percentile}% of the others.`,
    span === "all"
      ? "Cards and times are summed over every daily."
      : first_day !== last_day &&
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
function Entries({ page, group, replays }: { page: Page; group?: string; replays: boolean }) {
  const { standings, neighbours, you } = page;
  const listed = new Set(standings.map(({ player }) => player));
  const elsewhere = you && !listed.has(you.player) ? neighbours : [];
  const everyone = [...standings, ...neighbours];
  const list = (label: string, entries: readonly Entry[]) => (
    <ol class="entries plain-list figures" aria-label={label}>
      {withTags(entries, everyone).map((entry) => {
        const own = entry.player === you?.player;
        return (
          <Row key={entry.player} entry={entry} own={own} replay={replays}>
            {group && entry.record && (
              <Reactions
                key={group + entry.record}
                group={group}
                day={page.first_day}
                entry={entry}
                own={own}
                given={page.your_reactions[entry.record]}
              />
            )}
          </Row>
        );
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

interface RowProps {
  entry: Tagged<Entry>;
  own: boolean;
  replay: boolean;
  children: ComponentChildren;
}

function Row({ entry, own, replay, children }: RowProps) {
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
      <span class="muted small">{summedTime(time_ms)}</span>
      {replay && record && (
        <a href={replayPath(record)} title="Replay" aria-label={`Replay of ${name} #${tag}`}>
          <Icon name="eye" />
        </a>
      )}
      {children}
    </li>
  );
}
