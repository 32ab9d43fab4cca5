import { t } from "@lingui/core/macro";
import { localTime, shortDayName } from "../../language/days";
import { cardCount, list } from "../../language/format";
import { inline } from "../../language/inline";
import { fullName, toldApart } from "../../language/names";
import { givers } from "../../parts/daily/Reactions";
import { RoomButtons, WhoIsIn } from "../../parts/group/Clubroom";
import { nightName } from "../../parts/group/when";
import { Listed } from "../../widgets/Listed";
import type { Aftermath, GroupNews, Home, Named, WaitingDeal } from "../../wire";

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
      .map((deal) => <Deal key={deal.id} {...deal} elsewhere={deal.group !== news.group} />),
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

function Deal({ id, by, ends_at, group_name, elsewhere }: WaitingDeal & { elsewhere: boolean }) {
  // A deadline is rounded down, so that it is never shown later than it is.
  const [name, time] = [fullName(by), localTime(ends_at - (ends_at % 60_000))];
  return (
    <Listed
      heading={<b>{t`A deal from ${name}`}</b>}
      note={[elsewhere && inline(group_name), t`Play by ${time}`].filter(Boolean).join(" · ")}
    >
      <a class="button small primary" href={`/deals/${id}`}>
        {t({ message: "Play", context: "a game" })}
      </a>
    </Listed>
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
