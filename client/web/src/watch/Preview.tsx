import { useRoom } from "../net/room";
import { Boards } from "./Boards";
import { RoundStatus } from "./RoundStatus";
import { visibleRuns, WithoutBoards } from "./Spectate";

/** A small window on a room, which leads to its watch page: the leader's board, or the track. */
export function Preview({ watchCode }: { watchCode: string }) {
  const connection = useRoom("glimpse", watchCode);
  const first = connection.standings.value[0];
  const leader = visibleRuns(connection).find(({ standing }) => standing === first);
  if (connection.socket.farewell.value) return null;
  return (
    <div class="preview">
      <RoundStatus connection={connection} />
      <div class="stage" inert>
        {leader ? (
          <Boards runs={[leader]} />
        ) : (
          connection.room.value && <WithoutBoards connection={connection} />
        )}
      </div>
      <a href={`/watch/${watchCode}`}>
        <span class="visually-hidden">Watch this race</span>
      </a>
    </div>
  );
}
