import { useRoom } from "../net/room";
import { Boards } from "./Boards";
import { Gathering } from "./Gathering";
import { RoundStatus } from "./RoundStatus";
import { LiveTrack, visibleRuns } from "./Spectate";

/** A small window on a room, which leads to its watch page: the leader's board, or the track. */
export function Preview({ watchCode }: { watchCode: string }) {
  const connection = useRoom("watch", watchCode);
  const phase = connection.room.value?.phase;
  const first = connection.standings.value[0];
  const leader = visibleRuns(connection).find(({ standing }) => standing === first);
  if (connection.socket.farewell.value) return null;
  return (
    <div class="preview">
      <RoundStatus connection={connection} />
      <div class="stage" inert>
        {leader ? (
          <Boards runs={[leader]} />
        ) : phase === "racing" ? (
          <LiveTrack connection={connection} />
        ) : (
          phase && <Gathering connection={connection} />
        )}
      </div>
      <a href={`/watch/${watchCode}`}>
        <span class="visually-hidden">Watch this race</span>
      </a>
    </div>
  );
}
