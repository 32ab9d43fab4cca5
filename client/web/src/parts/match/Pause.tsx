import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { RoomConnection } from "../../net/room";
import { secondsLeft, useNow } from "../../widgets/time";

/** When the next round of a match that is under way will start. */
export function Pause({ connection }: { connection: RoomConnection }) {
  const now = useNow(connection.socket, 250);
  const [match, lobby] = [connection.match.value, connection.lobby.value];
  if (!match || !lobby) return null;
  const endsAt = lobby.starting ? now : lobby.pause_ends_at;
  const [round, rounds] = [match.played + 1, match.rounds];
  if (endsAt === null) return <p class="pause">{t`Round ${round} of ${rounds} is on hold`}</p>;
  const seconds = secondsLeft(endsAt, now);
  // The server waits a little longer for a deal, or for someone whose connection has just dropped.
  return (
    <p class="pause">
      {now < endsAt ? (
        <Trans>
          Round {round} of {rounds} starts{" "}
          <span class="figures" role="timer">
            in {seconds}&nbsp;s
          </span>
        </Trans>
      ) : (
        <Trans>
          Round {round} of {rounds} starts <span role="timer">in a moment</span>
        </Trans>
      )}
    </p>
  );
}
