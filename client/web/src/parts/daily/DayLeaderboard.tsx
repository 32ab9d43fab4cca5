import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { replayPath } from "../../browser/paths";
import { shortDayName, summedTime } from "../../language/days";
import { ordinal, playerCount, sentences } from "../../language/format";
import { fullName, type Tagged, toldApart, withTags } from "../../language/names";
import { Choices } from "../../widgets/Choices";
import { Fold } from "../../widgets/Fold";
import { Icon } from "../../widgets/Icon";
import { Pager } from "../../widgets/Pager";
import type { Entry, Leaderboard as Page } from "../../wire";
import { CardFigure, PlayerName } from "../standings/Standings";
import { isGolden } from "../standings/verdict";
import { Histogram } from "./Histogram";
import { Reactions } from "./Reactions";
import { type Span, useLeaderboard } from "./useLeaderboard";

const PAGE_ROWS = 25;
/** Among fewer people than this, a histogram or a percentile says less than the list does. */
const CROWD = 20;
const PUBLIC_SPANS: Span[] = ["day", "week"];
const GROUP_SPANS: Span[] = [...PUBLIC_SPANS, "month", "all"];
const spanName = (span: Span): string =>
  ({
    day: t({ message: "Day", context: "period" }),
    week: t({ message: "Week", context: "period" }),
    month: t({ message: "Month", context: "period" }),
    all: t`All time`,
  })[span];

export interface Subject {
  day: string;
  today: string;
  /** The day's deal is no longer secret. */
  open?: boolean;
  group?: string;
}

type Props = Subject & { picker?: ComponentChildren; children?: ComponentChildren };

export function DayLeaderboard({ picker, children, ...subject }: Props) {
  const [wanted, setSpan] = useState<Span>("day");
  const spans = subject.group ? GROUP_SPANS : PUBLIC_SPANS;
  const span = spans.includes(wanted) ? wanted : "day";
  const [offset, setOffset] = useState(0);
  useEffect(() => setOffset(0), [span, subject.group, subject.day]);
  const day = span === "all" ? "today" : subject.day;
  const { answer: page, refusal, following } = useLeaderboard({ ...subject, day, span, offset });
  const short = PUBLIC_SPANS.includes(span);
  const settled = subject.open && page && page.last_day < subject.today;
  const nobody = settled ? t`Nobody played.` : t`No results yet.`;
  const live = following && page && !settled && (
    <span class="tag good">
      {t({ message: "live", comment: "The leaderboard updates as results come in." })}
    </span>
  );
  return (
    <div class="panel folds leaderboard">
      <Fold
        title={t`Leaderboard`}
        tag={live}
        note={page && !page.total ? nobody : ""}
        open={!!page?.total || !!refusal}
      >
        <div class="leaderboard-choices">
          {picker}
          <Choices
            label={t`Period`}
            options={spans}
            describe={spanName}
            value={span}
            onChange={setSpan}
          />
        </div>
        {refusal && !page && <p role="alert">{refusal.message}</p>}
        {page?.total === 0 && <p class="muted">{nobody}</p>}
        {!!page?.total && (
          <>
            <Summary {...page} span={span} />
            {page.total >= CROWD && short && <Histogram {...page} />}
            <Entries
              page={page}
              group={subject.group}
              replays={subject.open || (!!subject.group && !!page.you)}
            />
            {subject.group && subject.open && span === "day" && page.total > 1 && (
              <a class="button" href={`/groups/${subject.group}/daily/${page.first_day}`}>
                {t`Watch as one race`}
              </a>
            )}
            <Pager offset={offset} size={PAGE_ROWS} total={page.total} onChange={setOffset} />
          </>
        )}
        {children}
      </Fold>
    </div>
  );
}

function Summary({ you, total, percentile, first_day, last_day, span }: Page & { span: Span }) {
  const [first, last] = [shortDayName(first_day), shortDayName(last_day)];
  const place = you && ordinal(you.rank);
  const notes = [
    you && total >= CROWD && !!percentile && t`You beat or tied ${percentile}% of the others.`,
    span === "all"
      ? t`Cards and times are summed over every daily.`
      : first_day !== last_day && t`Cards and times are summed, ${first} to ${last}.`,
  ];
  return (
    <p class="leaderboard-summary" role="status">
      <b>{place ? t`You are ${place} of ${total}` : playerCount(total)}</b>{" "}
      <span class="muted small">{sentences(...notes)}</span>
    </p>
  );
}

/** The page's rows. If the visitor is on another page, the rows around them are added. */
function Entries({ page, group, replays }: { page: Page; group?: string; replays: boolean }) {
  const { standings, neighbours, you } = page;
  const listed = new Set(standings.map(({ player }) => player));
  const elsewhere = you && !listed.has(you.player) ? neighbours : [];
  const everyone = [...standings, ...neighbours];
  // On a board of several pages, a namesake may be out of sight.
  const tell = page.total > standings.length ? withTags : toldApart;
  const list = (label: string, entries: readonly Entry[]) => (
    <ol class="entries plain-list figures" aria-label={label}>
      {tell(entries, everyone).map((entry) => {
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
          <h3 class="muted small">{t`Around you`}</h3>
          {list(t`Around you`, elsewhere)}
          <h3 class="muted small">{page.offset ? t`All places` : t`The top`}</h3>
        </>
      )}
      {list(t({ message: "Places", context: "ranking" }), standings)}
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
  const { rank, cards, time_ms, record } = entry;
  const name = fullName(entry);
  return (
    <li data-you={own} data-gold={isGolden(entry)}>
      <span class="standing-rank">{rank}</span>
      <span class="standing-who">
        <PlayerName {...entry} kind="person" daily={record} />
        {own && <span class="visually-hidden">{t`(you)`}</span>}
      </span>
      <b>
        <CardFigure cards={cards} />
      </b>
      <span class="muted small">{summedTime(time_ms)}</span>
      {replay && record && (
        <a
          href={replayPath(record)}
          title={t({ message: "Replay", comment: "A noun: the recording of a round." })}
          aria-label={t`Replay of ${name}`}
        >
          <Icon name="eye" />
        </a>
      )}
      {children}
    </li>
  );
}
