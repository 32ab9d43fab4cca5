import { useNow } from "../ui/useNow";
import type { Seated } from "./seated";

/** The countdown to a round that will start without those who are not ready. It is always in view. */
export function LastCall({ connection, room, lobby }: Seated) {
  const left = (lobby.deadline ?? 0) - useNow(connection.socket, 250);
  const ready = lobby.seats.some((seat) => seat.player === room.you && seat.ready);
  return (
    <div class="last-call on-felt" role="alert">
      <p>
        <b class="figures">
          The round starts in <span role="timer">{Math.max(1, Math.ceil(left / 1000))} s</span>.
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
