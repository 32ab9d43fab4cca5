import { t } from "@lingui/core/macro";
import { withVariant } from "../../language/deals";
import { clockTime } from "../../language/format";
import type { RoomConnection } from "../../net/room";
import { LAST_MINUTE_MS, secondsTo, useNow } from "../../widgets/time";
import { roundName } from "../match/words";
import { outcome } from "../standings/verdict";

const racingText = () => ({
  limit: t({ message: "Racing", context: "state of a round" }),
  done: t({ message: "Racing", context: "state of a round" }),
  win: t`Closing after a win`,
  idle: t`Closing unless someone moves`,
  host: t`The host is ending the round`,
});

/** Where the room is, in a line: the round, what is happening, and the clock. */
export function RoundStatus({ connection }: { connection: RoomConnection }) {
  const [room, clock] = [connection.room.value, connection.clock.value];
  if (!room) return null;
  const match = connection.match.value;
  const variant = room.deal?.rules.variant ?? connection.lobby.value?.settings.variant;
  const headline = {
    lobby: t`Waiting for the start`,
    countdown: t`About to start`,
    racing: room.kind === "practice" ? t`Practising` : racingText()[clock?.reason ?? "limit"],
    results: outcome(connection.standings.value, room.winners ?? []),
  }[room.phase];
  return (
    <div class="round-status" data-phase={room.phase}>
      <span class="round-number">
        {withVariant(
          room.kind === "daily"
            ? t({ message: "Daily", comment: "A noun: the daily deal." })
            : room.kind === "deal"
              ? t`Group deal`
              : roundName(room, match),
          variant,
        )}
      </span>
      <b role="status">{headline}</b>
      {room.phase === "racing" && <RaceClock connection={connection} />}
      {room.phase === "countdown" && <WatchedCountdown connection={connection} />}
    </div>
  );
}

/** The time left, or in practice, the time taken. */
function RaceClock({ connection }: { connection: RoomConnection }) {
  const now = useNow(connection.socket);
  const { starts_at = now, ends_at } = connection.clock.value ?? {};
  return (
    <span
      class="round-clock"
      role="timer"
      data-urgent={!!ends_at && ends_at - now < LAST_MINUTE_MS}
    >
      {clockTime(ends_at ? ends_at - now : now - starts_at)}
    </span>
  );
}

export function WatchedCountdown({ connection }: { connection: RoomConnection }) {
  const now = useNow(connection.socket, 100);
  const seconds = secondsTo(connection.clock.value?.starts_at ?? now, now);
  return (
    <span key={seconds} class="round-clock" role="timer">
      {seconds}
    </span>
  );
}
