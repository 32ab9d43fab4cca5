import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { scoreTime } from "../../language/format";
import { toldApart } from "../../language/names";
import { player } from "../../net/session";
import { NextNight, RoomNow } from "../../parts/group/Clubroom";
import { ChatAppNotice } from "../../parts/player/Elsewhere";
import { CardFigure, PlayerName } from "../../parts/standings/Standings";
import { isGolden } from "../../parts/standings/verdict";
import { Select } from "../../widgets/Choices";
import { Icon } from "../../widgets/Icon";
import type { GroupNews, Home, HomeGroup } from "../../wire";
import { News } from "./News";

interface Props {
  home: Home;
  news: GroupNews;
  onChoose: (group: string) => void;
  /** The way to the daily, which comes just before its places. */
  children: ComponentChildren;
}

/** The top of a member's home page: one group in full, and whatever is urgent in the others. */
export function People({ home, news, onChoose, children }: Props) {
  const groups = new Map(home.groups.map((group) => [group.id, group]));
  const group = groups.get(news.group) as HomeGroup;
  return (
    <>
      <ChatAppNotice to="/" />
      {groups.size > 1 && (
        <div class="group-choice" translate={false}>
          <Select
            label={t`Group`}
            options={[...groups.keys()]}
            value={group.id}
            onChange={onChoose}
            describe={(id) => groups.get(id)?.name ?? ""}
          />
        </div>
      )}
      <div class="people">
        <div class="stack">
          <section class="felt on-felt banner stack clubhouse" aria-label={t`The group's room`}>
            <h1>
              <a href={`/groups/${group.id}`}>
                <bdi translate={false}>{group.name}</bdi>
                <Icon name="right" />
              </a>
            </h1>
            <RoomNow {...group} />
            {group.size === 1 && (
              <a class="button" href={`/groups/${group.id}`}>
                {t`Invite friends`}
              </a>
            )}
            {group.night && (
              <div class="game-night">
                <NextNight night={group.night} now={home.now} />
              </div>
            )}
          </section>
          <News home={home} news={news} />
        </div>
        <div class="stack">
          {children}
          <Places {...news} />
        </div>
      </div>
    </>
  );
}

function Places({ group, places, played }: GroupNews) {
  if (!played) return null;
  return (
    <section class="panel stack" aria-label={t`Today's places`}>
      <div class="row spread">
        <h2>{t`Today's places`}</h2>
        <a href={`/daily?group=${group}`}>{t`All places`}</a>
      </div>
      <ol class="entries plain-list figures">
        {toldApart(places).map((entry) => {
          const own = entry.player === player.value?.id;
          return (
            <li key={entry.player} data-you={own} data-gold={isGolden(entry)}>
              <span class="standing-rank">{entry.rank}</span>
              <span class="standing-who">
                <PlayerName {...entry} kind="person" daily={entry.record} />
                {own && <span class="visually-hidden">{t`(you)`}</span>}
              </span>
              <b>
                <CardFigure cards={entry.cards} />
              </b>
              <span class="muted small">{scoreTime(entry.time_ms)}</span>
            </li>
          );
        })}
      </ol>
    </section>
  );
}
