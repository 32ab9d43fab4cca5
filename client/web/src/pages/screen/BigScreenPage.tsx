// The page for a TV or a shared window. It watches the room without a seat, and shows no
// card until a round has closed.
import { t } from "@lingui/core/macro";
import { useLayoutEffect } from "preact/hooks";
import { cleanCode } from "../../browser/paths";
import { siteName } from "../../browser/site";
import { useReloadOnUpgrade } from "../../browser/upgrade";
import { request } from "../../net/api";
import { useRoom } from "../../net/room";
import { type Seated, seatedIn } from "../../net/seated";
import { loadSession } from "../../net/session";
import { useAnswer } from "../../net/useAnswer";
import { Floating } from "../../parts/chat/Floating";
import { useTitle } from "../../parts/frame/Frame";
import { RoundStatus } from "../../parts/spectate/RoundStatus";
import { Loading, Reconnecting } from "../../widgets/Notice";
import { useWakeLock } from "../../widgets/useWakeLock";
import { Arrivals } from "./Arrivals";
import { Controls } from "./Controls";
import { JoinPanel } from "./JoinPanel";
import { Outcome } from "./Outcome";
import { Racing, Starting } from "./Racing";
import { Sounds } from "./Sounds";
import { WhatNext } from "./WhatNext";
import { WhichRoom } from "./WhichRoom";

/** `id` is the room's code, which the page needs in order to invite people. */
export function BigScreenPage({ id }: { id: string }) {
  return id ? <ForCode code={cleanCode(id)} /> : <WhichRoom />;
}

function ForCode({ code }: { code: string }) {
  useReloadOnUpgrade();
  const { answer, refusal } = useAnswer(async () => {
    await loadSession(); // It gives the address that invitations start with.
    return request("GET", "/api/rooms/{code}/watch-code", { path: { code } });
  }, [code]);
  if (answer) return <Room code={code} watchCode={answer.watch_code} />;
  return refusal ? <WhichRoom trouble={refusal} /> : <Loading />;
}

function Room({ code, watchCode }: { code: string; watchCode: string }) {
  const connection = useRoom("glimpse", watchCode);
  const { socket } = connection;
  const trouble = socket.farewell.value ?? socket.obstacle.value;
  const seated = seatedIn(connection);
  if (trouble) return <WhichRoom trouble={trouble} />;
  return seated ? <Screen {...seated} code={code} /> : <Loading text={t`Finding the room…`} />;
}

function Screen({ code, ...seated }: Seated & { code: string }) {
  const { connection, room, lobby } = seated;
  const name = lobby.settings.name ?? siteName;
  useTitle(t`Big screen`);
  useWakeLock();
  useLayoutEffect(() => {
    document.documentElement.classList.add("across-the-room");
    return () => document.documentElement.classList.remove("across-the-room");
  }, []);
  const between = room.phase === "lobby" || room.phase === "results";
  const Phase = { lobby: Arrivals, countdown: Starting, racing: Racing, results: Outcome }[
    room.phase
  ];
  return (
    <main class="big-screen felt on-felt" data-phase={room.phase}>
      <header>
        <h1>
          <bdi class="name" translate={false}>
            {name}
          </bdi>
        </h1>
        {room.phase === "racing" && <RoundStatus connection={connection} />}
        {between && <WhatNext {...seated} />}
        <Controls />
      </header>
      <div class="big-body">
        <Phase key={room.round} {...seated} />
        {between && <JoinPanel {...seated} code={code} />}
      </div>
      <Floating connection={connection} />
      <Sounds {...seated} />
      <Reconnecting socket={connection.socket} />
    </main>
  );
}
