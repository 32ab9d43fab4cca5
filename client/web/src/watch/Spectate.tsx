import { useState } from "preact/hooks";
import type { RoomConnection } from "../net/room";
import { Boards, type ShownRun } from "./Boards";
import { Gathering } from "./Gathering";
import { Picker } from "./Picker";
import { Track } from "./Track";

const VIEWS = { all: "All boards", leader: "Follow the leader" };

/** A round as others play it: the boards, or the track while they are secret. Fills its parent. */
export function Spectate({ connection }: { connection: RoomConnection }) {
  const [wanted, setWanted] = useState("all");
  const runs = visibleRuns(connection);
  const you = connection.room.value?.you;
  const followed = wanted === "leader" ? connection.standings.value[0]?.player : wanted;
  const enlarged = runs.find(({ standing }) => standing.player === followed);
  const several = runs.length > 1;
  return (
    <div class="stage">
      {several && (
        <Picker
          views={VIEWS}
          players={runs.map((run) => run.standing)}
          picked={enlarged ? wanted : "all"}
          onPick={setWanted}
        />
      )}
      {runs.length ? (
        <Boards
          runs={enlarged ? [enlarged] : runs}
          you={you}
          winners={connection.room.value?.winners}
          onEnlarge={several && !enlarged ? setWanted : undefined}
        />
      ) : (
        <WithoutBoards connection={connection} />
      )}
    </div>
  );
}

/** Before the deal, who is seated. After it, while the cards are secret, the track. */
export function WithoutBoards({ connection }: { connection: RoomConnection }) {
  const { room, standings, clock, socket } = connection;
  const { phase = "lobby", round, you, winners } = room.value ?? {};
  if (phase === "lobby" || phase === "countdown") return <Gathering connection={connection} />;
  return (
    <Track
      key={round}
      standings={standings.value}
      you={you}
      winners={winners}
      elapsed={() => socket.now() - (clock.peek()?.starts_at ?? 0)}
    />
  );
}

/** In the order of the seats: a board stays where it is when the ranks change. */
export function visibleRuns({ games, standings }: RoomConnection): ShownRun[] {
  return [...games.value].flatMap(([player, game]) => {
    const standing = standings.value.find((place) => place.player === player);
    return standing ? [{ standing, game }] : [];
  });
}
