import { plural, t } from "@lingui/core/macro";
import { roomPath } from "../../browser/paths";
import { variantTag } from "../../language/deals";
import { botCount, playerCount } from "../../language/format";
import { fullName, type Tagged, toldApart } from "../../language/names";
import { request } from "../../net/api";
import { useAnswer } from "../../net/useAnswer";
import { lazy } from "../../parts/frame/lazy";
import { Listed } from "../../widgets/Listed";
import type { ListedRoom } from "../../wire";
import { RecentRaceList } from "./RecentRaceList";

const REFRESH_MS = 5000;

const Preview = lazy(async () => (await import("./Preview")).Preview, "extra");

export function usePublicRooms(): readonly ListedRoom[] | undefined {
  return useAnswer(
    () => request("GET", "/api/rooms"),
    [],
    () => REFRESH_MS,
  ).answer?.rooms;
}

/** The public rooms, with a race to look at: a live one if there is one, or else a recent one. */
export function PublicRooms({ listed }: { listed: readonly ListedRoom[] }) {
  const rooms = toldApart(
    listed.map((room) => ({
      ...room,
      player: room.host_id,
      name: room.host,
      title: room.name,
    })),
  );
  const live = rooms.find(({ phase }) => phase === "racing");
  return (
    <>
      {rooms.length > 0 && (
        <section class="panel stack" aria-label={t`Public rooms`}>
          <h2>{t`Public rooms`}</h2>
          <div class="list-with-preview">
            <ul class="listing plain-list">
              {rooms.map((room) => (
                <Room key={room.code} {...room} />
              ))}
            </ul>
            {live && <Preview key={live.watch_code} watchCode={live.watch_code} />}
          </div>
        </section>
      )}
      {!live && <RecentRaceList />}
    </>
  );
}

function Room({
  code,
  watch_code,
  kind,
  title,
  name,
  tag,
  phase,
  people,
  bots,
  open,
  grade,
  variant,
  watchers,
}: Tagged<ListedRoom & { name: string; title: string | null }>) {
  const racing = phase === "racing" || phase === "countdown";
  const host = fullName({ name, tag });
  const deals = {
    easy: t`easy deals`,
    medium: t`medium deals`,
    hard: t`hard deals`,
    random: t`random deals`,
  };
  const facts = [
    title && t`Hosted by ${host}`,
    playerCount(people),
    bots && botCount(bots),
    deals[grade],
    variantTag(variant),
    watchers && plural(watchers, { one: "# watching", other: "# watching" }),
  ];
  return (
    <Listed
      heading={
        <>
          {title ? (
            <b class="room-name">
              <bdi translate={false}>{title}</bdi>
            </b>
          ) : (
            <span class="name">{kind === "quick" ? t`Quick race` : t`${host}'s room`}</span>
          )}
          <span class={`tag ${racing ? "brass" : "good"}`}>
            {racing ? t`racing` : t({ message: "open", context: "room" })}
          </span>
        </>
      }
      note={facts.filter(Boolean).join(" · ")}
    >
      <a class="button small" href={`/watch/${watch_code}`}>
        {t`Watch`}
      </a>
      {open && (
        <a class="button small primary" href={roomPath(code)}>
          {t`Join`}
        </a>
      )}
    </Listed>
  );
}
