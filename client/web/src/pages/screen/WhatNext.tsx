import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { racersIn, type Seated } from "../../net/seated";
import { Pause } from "../../parts/match/Pause";
import { isUnderWay, whoPlaysOn } from "../../parts/match/words";
import { secondsLeft, useNow } from "../../widgets/time";

/** What the room is waiting for, while no round runs. */
export function WhatNext(seated: Seated) {
  const { connection, lobby } = seated;
  const playingOn = whoPlaysOn(lobby.seats);
  return (
    <>
      {playingOn && <p class="muted">{playingOn}</p>}
      {isUnderWay(connection.match.value) ? (
        <Pause connection={connection} />
      ) : (
        <p class="pause">
          {lobby.deadline ? <LastCall {...seated} deadline={lobby.deadline} /> : awaited(seated)}
        </p>
      )}
    </>
  );
}

function LastCall({ connection, deadline }: Seated & { deadline: number }) {
  const seconds = secondsLeft(deadline, useNow(connection.socket, 250));
  return (
    <Trans>
      The next round starts{" "}
      <span class="figures" role="timer">
        in {seconds}&nbsp;s
      </span>
    </Trans>
  );
}

function awaited({ room, lobby }: Seated): string {
  if (lobby.starting) return t`About to start`;
  const racers = racersIn(lobby).length;
  const ready = racersIn(lobby).filter((seat) => seat.ready).length;
  if (ready) return t`${ready} of ${racers} ready`;
  return room.phase === "lobby" ? t`Waiting for the start` : t`Play again?`;
}
