// A group's room and its next night, as its own page and the home page show them.
import { plural, t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useMemo } from "preact/hooks";
import { fullName, toldApart } from "../../language/names";
import { asPlayer } from "../../net/session";
import { Icon } from "../../widgets/Icon";
import { serverClock, useNow } from "../../widgets/time";
import type { GameNight, Group, GroupRoom } from "../../wire";
import { EnterButton } from "../entry/EnterButton";
import { countdown, groupTime, nightName } from "./when";

const MOST_NAMES = 6;

type Props = Pick<Group, "id" | "room">;

export function RoomNow({ id, room }: Props) {
  return (
    <>
      <p role="status">
        {room ? (
          <WhoIsIn {...room} />
        ) : (
          <span class="muted">{t`Nobody is in the room right now.`}</span>
        )}
      </p>
      <div class="row filled">
        <RoomButtons id={id} room={room} />
      </div>
    </>
  );
}

export function RoomButtons({ id, room, small }: Props & { small?: boolean }) {
  return (
    <>
      <EnterButton
        label={small ? t`Join` : t`Race now`}
        look={small ? "small primary" : undefined}
        ask={() => asPlayer("POST", "/api/groups/{group_id}/room", { path: { group_id: id } })}
      />
      {room?.phase === "racing" && (
        <a class={`button ${small ? "small" : "large"}`} href={`/watch/${room.watch_code}`}>
          <Icon name="eye" />
          {small ? t`Watch` : t`Watch the race`}
        </a>
      )}
    </>
  );
}

export function WhoIsIn({ phase, people }: GroupRoom) {
  const names = toldApart(people).slice(0, MOST_NAMES).map(fullName);
  const others = people.length - MOST_NAMES;
  if (others > 0) names.push(plural(others, { one: "# other", other: "# others" }));
  const who = names.join(", ");
  return phase === "racing" ? (
    <Trans>
      <b>A race is on. In the room:</b> {who}
    </Trans>
  ) : (
    <Trans>
      <b>In the room:</b> {who}
    </Trans>
  );
}

export function NextNight({ night, now }: { night: GameNight; now: number }) {
  const clock = useMemo(() => serverClock(now), [now]);
  const elsewhere = groupTime(night);
  return (
    <div>
      <p class="eyebrow">{night.weekly ? t`Game night, every week` : t`Game night`}</p>
      <p class="game-night-time">
        <b>{nightName(night)}</b>
        <span class="tag brass figures" role="timer">
          {countdown(night, useNow(clock, 1000))}
        </span>
      </p>
      {elsewhere && <p class="muted small">{elsewhere}</p>}
    </div>
  );
}
