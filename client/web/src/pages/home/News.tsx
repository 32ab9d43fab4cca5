import { t } from "@lingui/core/macro";
import { shortDayName } from "../../language/days";
import { cardCount, list, ordinal, sentences } from "../../language/format";
import { inline } from "../../language/inline";
import { fullName, toldApart } from "../../language/names";
import { givers } from "../../parts/daily/Reactions";
import { dealTitle, endOf } from "../../parts/deal/useDeal";
import { RoomButtons, WhoIsIn } from "../../parts/group/Clubroom";
import { nightName } from "../../parts/group/when";
import { Listed } from "../../widgets/Listed";
import type { Aftermath, GroupNews, Home, Named, PlayedDeal, WaitingDeal } from "../../wire";

/** Another group's night is mentioned once it is this near. */
const SOON_MS = 86_400_000;

const DEALS_SHOWN = 3;

const names = (people: readonly Named[]): string => list(toldApart(people).map(fullName));

/** What is waiting for the player, and what has happened since they last played. Urgent first. */
export function News({ home, news }: { home: Home; news: GroupNews }) {
  const others = home.groups.filter(({ id }) => id !== news.group);
  const [week, winners] = [news.last_week, names(news.last_week?.winners ?? [])];
  const rows = [
    ...others.map(
      ({ id, name, room }) =>
        room && (
          <Listed key={`room ${id}`} heading={<Name name={name} />} note={<WhoIsIn {...room} />}>
            <RoomButtons id={id} room={room} small />
          </Listed>
        ),
    ),
    ...home.deals
      .slice(0, DEALS_SHOWN)
      .map((deal) => <Deal key={deal.id} deal={deal} now={home.now} shown={news.group} />),
    news.deal && news.deal.played > 1 && <Played key="played" {...news.deal} />,
    news.aftermath && aftermath(news.aftermath, news),
    ...others.map(
      ({ id, name, night }) =>
        night &&
        night.starts_at < home.now + SOON_MS && (
          <Listed
            key={`night ${id}`}
            heading={<Name name={name} />}
            note={`${t`Game night`} · ${nightName(night)}`}
          />
        ),
    ),
    week && (
      <Listed
        key="week"
        heading={<b>{t`Winner of last week: ${winners}`}</b>}
        note={cardCount(week.cards)}
      />
    ),
  ]
    .flat()
    .filter(Boolean);
  if (!rows.length) return null;
  return (
    <section class="panel news" aria-label={t`News`}>
      <ul class="listing plain-list">{rows}</ul>
    </section>
  );
}

function Name({ name }: { name: string }) {
  return (
    <b>
      <bdi translate={false}>{name}</bdi>
    </b>
  );
}

function Deal({ deal, now, shown }: { deal: WaitingDeal; now: number; shown: string }) {
  const { id, ends_at, group, group_name } = deal;
  const [elsewhere, time] = [group !== shown, endOf({ ends_at, now })];
  return (
    <Listed
      heading={<b>{dealTitle(deal)}</b>}
      note={[elsewhere && inline(group_name), t`Play by ${time}`].filter(Boolean).join(" · ")}
    >
      <a class="button small primary" href={`/deals/${id}`}>
        {t({ message: "Play", context: "a game" })}
      </a>
    </Listed>
  );
}

function Played(deal: PlayedDeal) {
  const [who, place, total] = [names(deal.beaten_by), ordinal(deal.rank), deal.played];
  const standing = sentences(
    t`You are ${place} of ${total}.`,
    !!deal.closed_at && t`This deal has closed.`,
  );
  return (
    <Listed
      heading={<a href={`/deals/${deal.id}`}>{who ? t`Beaten by ${who}` : dealTitle(deal)}</a>}
      note={who ? `${dealTitle(deal)} · ${standing}` : standing}
    />
  );
}

function aftermath({ day, beaten_by, reactions }: Aftermath, news: GroupNews) {
  const [who, date] = [names(beaten_by), shortDayName(day)];
  const heading = (text: string) => <a href={`/daily/${day}?group=${news.group}`}>{text}</a>;
  return [
    who && (
      <Listed key="beaten" heading={heading(t`Beaten by ${who}`)} note={t`Your daily of ${date}`} />
    ),
    reactions.length > 0 && (
      <Listed
        key="reactions"
        heading={heading(reactions.map((each) => `${each.emoji} ${givers(each)}`).join(" · "))}
        note={t`Reactions to your daily of ${date}`}
      />
    ),
  ];
}
