import { plural, t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { sentences } from "../language/format";
import { ownSeat, peopleIn, racersIn, type Seated } from "../net/seated";
import { askForBots, askForQuickRace } from "../parts/entry/rivals";
import { Pause } from "../parts/match/Pause";
import { isUnderWay, whoPlaysOn } from "../parts/match/words";
import { Ask } from "../widgets/Ask";
import { Icon } from "../widgets/Icon";
import type { Match } from "../wire";
import { Instead } from "./Matching";
import { SitOutButton } from "./SitOutButton";

/** Ready and Start, with a line on what the room is waiting for. */
export function NextRound(seated: Seated) {
  const { connection, room, lobby } = seated;
  if (peopleIn(lobby).length === 1 && room.policy.finds_rivals) return <RivalsGone {...seated} />;
  const { ready = false, sitting_out = false } = ownSeat(seated) ?? {};
  const host = connection.isHost.value;
  const match = connection.match.value;
  const paused = isUnderWay(match);
  const labels = labelsFor(seated);
  const startsAlone = host && (sitting_out || !lobby.starts_when_ready);
  const start = () => connection.send({ type: "start" });
  const busy =
    (!!lobby.starting && !lobby.deadline) ||
    connection.isPending("start") ||
    !racersIn(lobby).length;

  function toggleReady({ detail: clicks }: MouseEvent): void {
    // The second click of a double click would take back the first.
    if (clicks < 2) connection.send({ type: "ready", ready: !ready });
  }
  // In a match's pause, the host's one button stays in its place whether or not the pause is held.
  const hostStarts = startsAlone || (host && paused);
  return (
    <div class="next-round">
      {paused && <Pause connection={connection} />}
      {hostStarts && (
        <button type="button" class="button primary large" disabled={busy} onClick={start}>
          {labels.start}
        </button>
      )}
      {!hostStarts && !sitting_out && (
        <button
          type="button"
          class={`button large ${ready ? "" : "primary"}`}
          aria-pressed={ready}
          aria-busy={connection.isPending("ready")}
          onClick={toggleReady}
        >
          {ready && <Icon name="check" />}
          {labels.ready}
        </button>
      )}
      {host && !hostStarts && (
        <button type="button" class="button large" disabled={busy} onClick={start}>
          {t`Start now`}
        </button>
      )}
      {lobby.can_hurry && ready && (
        <button type="button" class="button large" disabled={busy} onClick={start}>
          {t`Start in 30 s`}
        </button>
      )}
      {match && paused && host && <PauseControls {...seated} match={match} />}
      {room.policy.finds_rivals && !lobby.starting && (
        <Instead {...seated} label={t`Find new rivals`} look="large" ask={askForQuickRace} />
      )}
      <div class="next-round-status">
        <p class="muted small" role="status">
          {sentences(
            sitting_out && t`You are sitting out.`,
            whoPlaysOn(lobby.seats, room.you),
            waitingFor(seated),
          )}
        </p>
        <SitOutButton {...seated} />
      </div>
    </div>
  );
}

function labelsFor({ connection, room }: Seated): { start: string; ready: string } {
  const match = connection.match.value;
  if (match?.over) return { start: t`Play again`, ready: t`Play again` };
  if (match)
    return { start: match.played ? t`Start now` : t`Start the match`, ready: t`I'm ready` };
  if (room.phase === "results") return { start: t`Rematch`, ready: t`Rematch` };
  return { start: t`Start the race`, ready: t`I'm ready` };
}

function PauseControls({ connection, lobby, match }: Seated & { match: Match }) {
  const [ending, setEnding] = useState(false);
  const rounds = match.played;
  const held = !lobby.pause_ends_at && !lobby.starting;
  const hold = () => connection.send({ type: "hold" });

  function askToEnd(): void {
    // The next round must not begin while the host thinks it over.
    if (!held) hold();
    setEnding(true);
  }
  return (
    <>
      <button type="button" class="button large" disabled={held} onClick={hold}>
        <Icon name="pause" />
        {t({ message: "Hold", context: "match pause" })}
      </button>
      <button type="button" class="button quiet" onClick={askToEnd}>
        {t`End the match`}
      </button>
      {ending && (
        <Ask
          title={t`End the match?`}
          yes={t`End it`}
          look="danger"
          onYes={() => connection.send({ type: "end_match" })}
          onClose={() => setEnding(false)}
        >
          {t`The table after ${plural(rounds, { one: "# round", other: "# rounds" })} becomes final, and whoever leads it is the champion.`}
        </Ask>
      )}
    </>
  );
}

function RivalsGone(seated: Seated) {
  return (
    <div class="next-round">
      <Instead {...seated} label={t`Find new rivals`} look="primary large" ask={askForQuickRace} />
      <Instead
        {...seated}
        label={t({ message: "Race bots", comment: "Button: race against bots." })}
        look="large"
        ask={askForBots}
      />
      <p class="muted small" role="status">
        {t`Everyone else has left.`}
      </p>
    </div>
  );
}

function waitingFor(seated: Seated): string {
  const { connection, room, lobby } = seated;
  if (lobby.deadline) return t`Whoever isn't ready in time sits this round out.`;
  if (lobby.starting) return lobby.starting === "preparing" ? t`Preparing the deal…` : t`Starting…`;
  const racers = racersIn(lobby).length;
  const host = connection.isHost.value;
  const ready = racersIn(lobby).filter((seat) => seat.ready).length;
  const readiness = t`${ready} of ${racers} ready.`;
  if (!racers)
    return t({
      message: "A round needs somebody who isn't.",
      comment: "Follows “You are sitting out.”",
    });
  if (isUnderWay(connection.match.value)) {
    if (!lobby.pause_ends_at) return host ? t`Start it when you like.` : t`The host will start it.`;
    return racers > 1 ? readiness : "";
  }
  if (peopleIn(lobby).length === 1) {
    const hasBots = lobby.seats.some(({ bot }) => bot);
    return hasBots ? "" : t`Wait for friends, add a bot, or race the clock.`;
  }
  if (!lobby.starts_when_ready) {
    if (!lobby.host) return t`A race needs two who aren't sitting out.`;
    if (room.phase === "results") return host ? "" : t`The host starts the next round.`;
    return host ? t`Start when everyone has arrived.` : t`The host starts the first round.`;
  }
  return sentences(
    readiness,
    lobby.settings.public && racers > 2
      ? t({
          message: "It starts when everyone is, or 30 seconds after two are.",
          comment: "Follows “2 of 3 ready.”",
        })
      : t({ message: "It starts when everyone is.", comment: "Follows “2 of 3 ready.”" }),
  );
}
