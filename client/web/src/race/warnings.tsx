import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { playSound } from "../browser/sound";
import type { RoomConnection } from "../net/room";
import { ownSeat, type Seated } from "../net/seated";
import { whyForFun } from "../parts/match/words";
import { secondsLeft, useNow } from "../widgets/time";
import { offlineAdvice } from "./offline";

/** The most pressing thing that a racer must be kept told of, if there is any. */
export function warningFor(seated: Seated): ComponentChildren {
  const { connection, room } = seated;
  if (connection.socket.status.value === "reconnecting") {
    return (
      <>
        {t`Reconnecting…`} <OfflineAdvice {...seated} />
      </>
    );
  }
  if (room.phase === "countdown") {
    const [match, seat] = [connection.match.value, ownSeat(seated)];
    return match && seat && whyForFun(match, seat);
  }
  const ending = room.phase === "racing" && connection.clock.value?.reason === "host";
  return ending && <HostWarning connection={connection} />;
}

function OfflineAdvice({ connection, room, lobby }: Seated) {
  const { socket, clock, standing, standings } = connection;
  const now = useNow(socket, 500);
  if (!clock.value || standing.value?.state !== "racing") return null;
  if (room.phase === "countdown") return <>{t`You get cards only if you are back in time.`}</>;
  const rivals = standings.value.filter((other) => other !== standing.value && !other.for_fun);
  const yetToStart = connection.yetToStart.value;
  // Even the host's round can be ended, by whoever stands in for them while they are away.
  const hosted = !!lobby.host && lobby.seats.filter(({ kind }) => kind === "person").length > 1;
  // As a timer, it is not read out again every second.
  return (
    <span role="timer">
      {offlineAdvice(clock.value, rivals, socket.heardAt, now, { yetToStart, hosted })}
    </span>
  );
}

/** Tells a racer that the host is ending the round. */
export function HostWarning({ connection: { clock, socket } }: { connection: RoomConnection }) {
  const now = useNow(socket, 250);
  useEffect(() => playSound("lastMinute"), []);
  const seconds = secondsLeft(clock.value?.ends_at ?? now, now);
  return (
    <Trans comment="A screen reader skips the tagged part.">
      The host is ending the round<span aria-hidden="true"> in {seconds}&nbsp;s</span>.
    </Trans>
  );
}
