import { Icon } from "../ui/Icon";
import { peopleIn, type Seated } from "./seated";

/** Ready and Start, with a line on what the room is waiting for. */
export function NextRound(seated: Seated) {
  const { connection, room, lobby } = seated;
  const people = peopleIn(lobby);
  const ready = !!lobby.seats.find(({ player }) => player === room.you)?.ready;
  const host = connection.isHost.value;
  const rematch = room.phase === "results";
  const startsAlone = host && (people.length === 1 || (!rematch && !lobby.settings.public));
  const start = () => connection.send({ type: "start" });
  const busy = !!lobby.starting;
  return (
    <div class="next-round">
      {startsAlone ? (
        <button type="button" class="button primary large" disabled={busy} onClick={start}>
          {rematch ? "Rematch" : "Start the race"}
        </button>
      ) : (
        <button
          type="button"
          class={`button large ${ready ? "" : "primary"}`}
          aria-pressed={ready}
          onClick={() => connection.send({ type: "ready", ready: !ready })}
        >
          {ready && <Icon name="check" />}
          {rematch ? "Rematch" : "I'm ready"}
        </button>
      )}
      {host && !startsAlone && (
        <button type="button" class="button large" disabled={busy} onClick={start}>
          Start now
        </button>
      )}
      <p class="muted small" role="status">
        {waitingFor(seated)}
      </p>
    </div>
  );
}

function waitingFor({ connection, room, lobby }: Seated): string {
  if (lobby.starting) return lobby.starting === "preparing" ? "Preparing the deal…" : "Starting…";
  const people = peopleIn(lobby);
  if (people.length === 1)
    return lobby.seats.some(({ bot }) => bot)
      ? ""
      : "Wait for friends, add a bot, or race the clock.";
  if (room.phase === "lobby" && !lobby.settings.public) {
    return connection.isHost.value
      ? "Start when everyone has arrived."
      : "The host starts the first round.";
  }
  const ready = people.filter((seat) => seat.ready).length;
  return `${ready} of ${people.length} ready. It starts when everyone is.`;
}
