import { t } from "@lingui/core/macro";
import type { ComponentProps, ComponentType } from "preact";
import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import { cleanCode } from "../../browser/paths";
import { toast } from "../../browser/toast";
import { request } from "../../net/api";
import { needsNameFor, noteOwnRoom } from "../../net/guestName";
import { type RoomConnection, useRoom } from "../../net/room";
import { ownSeat, type Seated, seatedIn } from "../../net/seated";
import { ensurePlayer, loadSession, player } from "../../net/session";
import { useAnswer } from "../../net/useAnswer";
import { lazy } from "../../parts/frame/lazy";
import { Race } from "../../race/Race";
import { warningFor } from "../../race/warnings";
import { LastCall } from "../../room/LastCall";
import { Leaving } from "../../room/Leaving";
import { LobbyView } from "../../room/LobbyView";
import { useMatching } from "../../room/Matching";
import { Results } from "../../room/Results";
import { Sidelines } from "../../room/Sidelines";
import { Loading, Reconnecting } from "../../widgets/Notice";
import type { Invitation } from "../../wire";
import { TurnedAway } from "./TurnedAway";
import { Welcome } from "./Welcome";

const DailyLobby = lazy(async () => (await import("./DailyRoom")).DailyLobby, "page");
const DailyResults = lazy(async () => (await import("./DailyRoom")).DailyResults, "page");
const DealRoom = lazy(async () => (await import("./DealRoom")).DealRoom, "page");
const PlayingOn = lazy(async () => (await import("../../race/PlayingOn")).PlayingOn, "page");

export function RoomPage({ id }: { id: string }) {
  const code = cleanCode(id.replaceAll("%20", ""));
  const [tries, setTries] = useState(0);
  return <Arrival key={tries} code={code} retry={() => setTries(tries + 1)} />;
}

/** `retry` starts again from the invitation, since a room that had no seat may have one now. */
interface Props {
  code: string;
  retry: () => void;
}

function Arrival(props: Props) {
  const { answer: invitation } = useAnswer(() => invited(props.code), []);
  if (!needsNameFor(props.code) || invitation === null) return <AsPlayer {...props} />;
  return invitation ? <Welcome invitation={invitation} /> : <Loading />;
}

/**
 * The invitation to show while a new guest is asked their name. It is null if the visitor needs no
 * name, or if the room has no seat. Trying to take the seat then shows the reason.
 */
async function invited(code: string): Promise<Invitation | null> {
  try {
    await loadSession();
    return needsNameFor(code)
      ? await request("GET", "/api/rooms/{code}/invitation", { path: { code } })
      : null;
  } catch {
    return null;
  }
}

function AsPlayer(props: Props) {
  const { refusal } = useAnswer(ensurePlayer, []);
  if (player.value) return <Seat {...props} />;
  return refusal ? <TurnedAway why={refusal} retry={props.retry} /> : <Loading />;
}

function Seat({ code, retry }: Props) {
  const connection = useRoom("seat", code);
  const { socket } = connection;
  const seated = seatedIn(connection);
  useMatching(connection);
  useHostNews(connection);
  useEffect(() => {
    if (seated) noteOwnRoom(code);
  }, [!seated]);
  const why = socket.farewell.value ?? socket.obstacle.value;
  if (why)
    return <TurnedAway why={why} retry={needsNameFor(code) ? retry : () => connection.open()} />;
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
  // The page doesn't wait for the server. The seat's word brings it back here after a reload.
  const [playingOn, setPlayingOn] = useState(!!ownSeat(seated)?.playing_on);
  function playOn(playing_on: boolean): void {
    setPlayingOn(playing_on);
    connection.send({ type: "play_on", playing_on });
  }
  useEffect(() => {
    if (room.play_on) PlayingOn.preload();
  }, [!room.play_on]);
  // The link may be down by the time that the results are due.
  useEffect(() => {
    if (room.kind === "daily") DailyResults.preload();
    if (room.group_deal) DealRoom.preload();
  }, []);

  const [Before, After] = room.group_deal
    ? [DealRoom, DealRoom]
    : room.kind === "daily"
      ? [DailyLobby, DailyResults]
      : [LobbyView, Results];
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
  if (room.play_on && playingOn) return <PlayingOn {...seated} onStop={() => playOn(false)} />;
  const Page: ComponentType<ComponentProps<typeof Results>> =
    room.phase === "lobby" ? Before : closed ? After : Sidelines;
  return (
    <>
      <Page {...seated} onPlayOn={room.play_on ? () => playOn(true) : undefined} />
      {seated.lobby.deadline && <LastCall {...seated} />}
      <Reconnecting socket={connection.socket} />
    </>
  );
}
