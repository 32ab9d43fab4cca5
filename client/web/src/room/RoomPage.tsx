import { t } from "@lingui/core/macro";
import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import { DailyLobby, DailyResults } from "../daily/lazily";
import { request } from "../net/api";
import { type RoomConnection, useRoom } from "../net/room";
import { ensurePlayer, loadSession, player } from "../net/session";
import { useAnswer } from "../net/useAnswer";
import { Loading, Reconnecting } from "../ui/Notice";
import { toast } from "../ui/toast";
import type { Invitation } from "../wire";
import { cleanCode } from "./code";
import { Doorstep } from "./Doorstep";
import { LastCall } from "./LastCall";
import { Leaving } from "./Leaving";
import { LobbyView } from "./LobbyView";
import { useMatching } from "./Matching";
import { Results } from "./Results";
import { Race } from "./race/Race";
import { Sidelines } from "./Sidelines";
import { type Seated, seatedIn } from "./seated";
import { TurnedAway } from "./TurnedAway";
import { warningFor } from "./warnings";
import "./room.css";

export function RoomPage({ id }: { id: string }) {
  const code = cleanCode(id.replaceAll("%20", ""));
  const [admitted, setAdmitted] = useState(!!player.peek());
  const { answer: invitation } = useAnswer(async () => (admitted ? null : invited(code)), []);
  if (admitted || invitation === null) return <AsPlayer code={code} />;
  if (!invitation) return <Loading />;
  return <Doorstep invitation={invitation} onDone={() => setAdmitted(true)} />;
}

/**
 * What to greet a first-time guest with. It is null for a player, and for a room that has no seat
 * to give. Taking the seat then shows why.
 */
async function invited(code: string): Promise<Invitation | null> {
  try {
    await loadSession();
    return player.peek() ? null : await request<Invitation>("GET", `/rooms/${code}/invitation`);
  } catch {
    return null;
  }
}

function AsPlayer({ code }: { code: string }) {
  const [tries, setTries] = useState(0);
  const { refusal } = useAnswer(ensurePlayer, [tries]);
  if (player.value) return <Seat code={code} />;
  return refusal ? <TurnedAway why={refusal} retry={() => setTries(tries + 1)} /> : <Loading />;
}

function Seat({ code }: { code: string }) {
  const connection = useRoom("seat", code);
  const { socket } = connection;
  const seated = seatedIn(connection);
  useMatching(connection);
  useHostNews(connection);
  const why = socket.farewell.value ?? socket.obstacle.value;
  if (why) return <TurnedAway why={why} retry={() => connection.open()} />;
  return (
    <>
      {seated ? (
        <Phase key={seated.room.round} {...seated} />
      ) : (
        <>
          <Loading text={t`Taking your seat…`} />
          <Reconnecting socket={socket} />
        </>
      )}
      {connection.leaving.value && <Leaving connection={connection} />}
    </>
  );
}

/** A player can become the host at any time, by a hand-over or by standing in. */
function useHostNews(connection: RoomConnection): void {
  const host = connection.lobby.value && connection.isHost.value;
  const before = useRef(host);
  useEffect(() => {
    if (host && before.current === false) toast(t`You are now the host.`);
    before.current = host;
  }, [host]);
}

function Phase(seated: Seated) {
  const { connection, room } = seated;
  const won = connection.standing.value?.state === "won";
  // A win can close the round at once. The table stays until it has been celebrated.
  const [winShown, setWinShown] = useState(won);
  const onWinShown = useCallback(() => setWinShown(true), []);
  const [watching, setWatching] = useState(false);

  const [Before, After] = room.kind === "daily" ? [DailyLobby, DailyResults] : [LobbyView, Results];
  const racing = !watching && connection.standing.value;
  const closed = room.phase === "results" && (!won || winShown);
  if (racing && !closed) {
    return (
      <Race
        {...seated}
        winShown={winShown}
        onWinShown={onWinShown}
        onWatch={() => setWatching(true)}
        warning={warningFor(seated)}
      />
    );
  }
  const Page = room.phase === "lobby" ? Before : closed ? After : Sidelines;
  return (
    <>
      <Page {...seated} />
      {seated.lobby.deadline && <LastCall {...seated} />}
      <Reconnecting socket={connection.socket} />
    </>
  );
}
