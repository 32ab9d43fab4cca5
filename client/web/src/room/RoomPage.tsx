import { useCallback, useState } from "preact/hooks";
import { DailyLobby, DailyResults } from "../daily/DailyRoom";
import { type RoomConnection, useRoom } from "../net/room";
import { ensurePlayer, player } from "../net/session";
import { useAnswer } from "../net/useAnswer";
import { Loading, Reconnecting } from "../ui/Notice";
import { useNow } from "../ui/useNow";
import { cleanCode } from "./code";
import { LastCall } from "./LastCall";
import { Leaving } from "./Leaving";
import { LobbyView } from "./LobbyView";
import { useMatching } from "./Matching";
import { offlineAdvice } from "./offline";
import { Results } from "./Results";
import { Race } from "./race/Race";
import { Sidelines } from "./Sidelines";
import { isSolo, type Seated, seatedIn } from "./seated";
import { TurnedAway } from "./TurnedAway";
import "./room.css";

export function RoomPage({ id }: { id: string }) {
  const [tries, setTries] = useState(0);
  const { refusal } = useAnswer(ensurePlayer, [tries]);
  if (player.value) return <Seat code={cleanCode(id.replaceAll("%20", ""))} />;
  return refusal ? <TurnedAway why={refusal} retry={() => setTries(tries + 1)} /> : <Loading />;
}

function Seat({ code }: { code: string }) {
  const connection = useRoom("seat", code);
  const { socket } = connection;
  const seated = seatedIn(connection);
  useMatching(connection);
  const why = socket.farewell.value ?? socket.obstacle.value;
  if (why) return <TurnedAway why={why} retry={() => connection.open()} />;
  return (
    <>
      {seated ? (
        <Phase key={seated.room.round} {...seated} />
      ) : (
        <>
          <Loading text="Taking your seat…" />
          <Reconnecting socket={socket} />
        </>
      )}
      {connection.leaving.value && <Leaving connection={connection} />}
    </>
  );
}

function OfflineAdvice({ connection }: { connection: RoomConnection }) {
  const { socket, room, clock, standing, standings } = connection;
  const now = useNow(socket, 500);
  if (!clock.value || standing.value?.state !== "racing") return null;
  if (room.value?.phase === "countdown") return <>You get cards only if you are back in time.</>;
  const rivals = standings.value.filter((other) => other !== standing.value);
  const yetToStart = !!room.value && !isSolo(room.value) && connection.yetToStart.value;
  // As a timer, it is not read out again every second.
  return (
    <span role="timer">{offlineAdvice(clock.value, rivals, socket.heardAt, now, yetToStart)}</span>
  );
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
        warning={
          connection.socket.status.value === "reconnecting" && (
            <>
              Reconnecting… <OfflineAdvice connection={connection} />
            </>
          )
        }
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
