import type { RoomConnection } from "../net/room";
import { secondsLeft } from "../room/clock";
import { useNow } from "../ui/useNow";
import { comingRound } from "./words";

/** When the next round of a match that is under way will start. */
export function Pause({ connection }: { connection: RoomConnection }) {
  const now = useNow(connection.socket, 250);
  const [match, lobby] = [connection.match.value, connection.lobby.value];
  if (!match || !lobby) return null;
  const endsAt = lobby.starting ? now : lobby.pause_ends_at;
  if (endsAt === null) return <p class="pause">{comingRound(match)} is on hold</p>;
  // The server waits a little longer for a deal, or for someone whose connection has just dropped.
  const when = now < endsAt ? `in ${secondsLeft(endsAt, now)}\u00a0s` : "in a moment";
  return (
    <p class="pause">
      {comingRound(match)} starts{" "}
      <span class="figures" role="timer">
        {when}
      </span>
    </p>
  );
}
