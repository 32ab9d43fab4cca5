import { Icon } from "../ui/Icon";
import { askForBots, askForQuickRace, Instead } from "./Matching";
import { peopleIn, type Seated } from "./seated";

/** Ready and Start, with a line on what the room is waiting for. */
export function NextRound(seated: Seated) {
  const { connection, room, lobby } = seated;
  const alone = peopleIn(lobby).length === 1;
  if (alone && room.kind === "quick") return <RivalsGone {...seated} />;
  const ready = !!lobby.seats.find(({ player }) => player === room.you)?.ready;
  const host = connection.isHost.value;
  const rematch = room.phase === "results";
  const startsAlone = host && (alone || (!rematch && !lobby.settings.public));
  const hurry = canHurry(seated);
  const start = () => connection.send({ type: "start" });
  const busy = (!!lobby.starting && !lobby.deadline) || connection.isPending("start");

  function toggleReady({ detail: clicks }: MouseEvent): void {
    // The second click of a double click would take back the first.
    if (clicks < 2) connection.send({ type: "ready", ready: !ready });
  }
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
          aria-busy={connection.isPending("ready")}
          onClick={toggleReady}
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
      {hurry && (
        <button type="button" class="button large" disabled={busy} onClick={start}>
          Start in 30 s
        </button>
      )}
      {room.kind === "quick" && !lobby.starting && (
        <Instead {...seated} label="Find new rivals" look="large" ask={askForQuickRace} />
      )}
      <p class="muted small" role="status">
        {waitingFor(seated)}
      </p>
    </div>
  );
}

/** Friends whose host has wandered off can start a rematch themselves. */
function canHurry({ room, lobby }: Seated): boolean {
  const ready = peopleIn(lobby)
    .filter((seat) => seat.ready && !seat.program && seat.presence === "here")
    .map(({ player }) => player);
  const waiting = room.phase === "results" && !lobby.starting && ready.length >= 2;
  return waiting && ready.includes(room.you ?? "") && !ready.includes(lobby.host ?? "");
}

function RivalsGone(seated: Seated) {
  return (
    <div class="next-round">
      <Instead {...seated} label="Find new rivals" look="primary large" ask={askForQuickRace} />
      <Instead {...seated} label="Race bots" look="large" ask={askForBots} />
      <p class="muted small" role="status">
        Everyone else has left.
      </p>
    </div>
  );
}

function waitingFor({ connection, room, lobby }: Seated): string {
  if (lobby.deadline) return "Whoever isn't ready in time sits this round out.";
  if (lobby.starting) return lobby.starting === "preparing" ? "Preparing the deal…" : "Starting…";
  const people = peopleIn(lobby);
  if (people.length === 1)
    return lobby.seats.some(({ bot }) => bot)
      ? ""
      : "Wait for friends, add a bot, or race the clock.";
  const { public: strangers } = lobby.settings;
  if (room.phase === "lobby" && !strangers) {
    return connection.isHost.value
      ? "Start when everyone has arrived."
      : "The host starts the first round.";
  }
  const ready = people.filter((seat) => seat.ready).length;
  const orTwo = strangers && people.length > 2 ? ", or 30 seconds after two are" : "";
  return `${ready} of ${people.length} ready. It starts when everyone is${orTwo}.`;
}
