import { Pause } from "../match/Pause";
import { isUnderWay } from "../match/words";
import { secondsLeft } from "../room/clock";
import { racersIn, type Seated } from "../room/seated";
import { useNow } from "../ui/useNow";

/** What the room is waiting for, while no round runs. */
export function WhatNext(seated: Seated) {
  const { connection, lobby } = seated;
  if (isUnderWay(connection.match.value)) return <Pause connection={connection} />;
  return (
    <p class="pause">
      {lobby.deadline ? <LastCall {...seated} deadline={lobby.deadline} /> : awaited(seated)}
    </p>
  );
}

function LastCall({ connection, deadline }: Seated & { deadline: number }) {
  const now = useNow(connection.socket, 250);
  return (
    <>
      The next round starts{" "}
      <span class="figures" role="timer">
        in {secondsLeft(deadline, now)}&nbsp;s
      </span>
    </>
  );
}

function awaited({ room, lobby }: Seated): string {
  if (lobby.starting) return "About to start";
  const racers = racersIn(lobby);
  const ready = racers.filter((seat) => seat.ready).length;
  if (ready) return `${ready} of ${racers.length} ready`;
  return room.phase === "lobby" ? "Waiting for the start" : "Play again?";
}
