import { t } from "@lingui/core/macro";
import { useRoom } from "../../net/room";
import { Featured } from "../../parts/spectate/Featured";
import { RoundStatus } from "../../parts/spectate/RoundStatus";
import { visibleRuns, WithoutBoards } from "../../parts/spectate/Spectate";

/** A small window on a room, which leads to its watch page: the liveliest board, or the track. */
export function Preview({ watchCode }: { watchCode: string }) {
  const connection = useRoom("glimpse", watchCode);
  const runs = visibleRuns(connection);
  if (connection.socket.farewell.value) return null;
  return (
    <div class="preview">
      <RoundStatus connection={connection} />
      <div class="stage" inert>
        {runs.length ? (
          <Featured runs={runs} most={1} winners={connection.room.value?.winners} />
        ) : (
          connection.room.value && <WithoutBoards connection={connection} />
        )}
      </div>
      <a href={`/watch/${watchCode}`}>
        <span class="visually-hidden">{t`Watch this race`}</span>
      </a>
    </div>
  );
}
