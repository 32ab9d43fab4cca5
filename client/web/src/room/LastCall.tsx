import { useNow } from "../ui/useNow";
import { secondsLeft } from "./clock";
import { ownSeat, type Seated } from "./seated";

/** The countdown to a round that will start without those who are not ready. It is always in view. */
export function LastCall(seated: Seated) {
  const { connection, lobby } = seated;
  const left = secondsLeft(lobby.deadline ?? 0, useNow(connection.socket, 250));
  const ready = ownSeat(seated)?.ready;
  return (
    <div class="last-call on-felt" role="alert">
      <p>
        <b class="figures">
          The round starts in <span role="timer">{left} s</span>.
        </b>{" "}
        {ready ? "You are in." : "You sit it out unless you are ready."}
      </p>
      {!ready && (
        <button
          type="button"
          class="button gold"
          onClick={() => connection.send({ type: "ready" })}
        >
          Deal me in
        </button>
      )}
    </div>
  );
}
