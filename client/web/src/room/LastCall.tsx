import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { ownSeat, type Seated } from "../net/seated";
import { secondsLeft, useNow } from "../widgets/time";

/** The countdown to a round that will start without those who are not ready. It is always in view. */
export function LastCall(seated: Seated) {
  const { connection, lobby } = seated;
  const seconds = secondsLeft(lobby.deadline ?? 0, useNow(connection.socket, 250));
  const ready = ownSeat(seated)?.ready;
  return (
    <div class="last-call on-felt" role="alert">
      <p>
        <b class="figures">
          <Trans>
            The round starts in <span role="timer">{seconds} s</span>.
          </Trans>
        </b>{" "}
        {ready
          ? t({ message: "You are in.", comment: "The player will take part in the round." })
          : t`You sit it out unless you are ready.`}
      </p>
      {!ready && (
        <button
          type="button"
          class="button gold"
          onClick={() => connection.send({ type: "ready" })}
        >
          {t({ message: "Deal me in", comment: "Button: take part in the next round." })}
        </button>
      )}
    </div>
  );
}
