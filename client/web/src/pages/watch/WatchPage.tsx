import { plural, t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useState } from "preact/hooks";
import { replayPath } from "../../browser/paths";
import { type RoomConnection, useRoom } from "../../net/room";
import { linkTo } from "../../net/session";
import { ChatFold } from "../../parts/chat/Chat";
import { Cheering } from "../../parts/chat/ReactionBar";
import { Frame } from "../../parts/frame/Frame";
import { isUnderWay } from "../../parts/match/words";
import { RoundStatus } from "../../parts/spectate/RoundStatus";
import { Spectate } from "../../parts/spectate/Spectate";
import { Standings } from "../../parts/standings/Standings";
import { CopyButton } from "../../widgets/CopyButton";
import { Fold } from "../../widgets/Fold";
import { Icon } from "../../widgets/Icon";
import { Loading, Notice, Reconnecting } from "../../widgets/Notice";
import { Scroller } from "../../widgets/Scroller";
import type { RoomMessage } from "../../wire";
import { Interval } from "./Interval";
import { Occasion } from "./Occasion";
import { ReplayInRoom } from "./ReplayInRoom";
import { RoundPodium } from "./RoundPodium";
import { SeatOffer } from "./SeatOffer";

export function WatchPage({ id }: { id: string }) {
  const connection = useRoom("watch", id);
  const { socket } = connection;
  const [room, farewell] = [connection.room.value, socket.farewell.value];
  if (farewell) {
    const text =
      farewell.code === "no_such_room"
        ? t`A room closes after a day without visitors. Check that the whole link was copied.`
        : farewell.message;
    return (
      <Frame title={t`Nothing to watch`}>
        <Notice title={t`There is no race to watch here`} text={text} />
      </Frame>
    );
  }
  if (socket.obstacle.value) {
    return (
      <Frame title={t`Can't connect`}>
        <Notice title={t`The race can't be shown here`} text={socket.obstacle.value.message} />
      </Frame>
    );
  }
  if (!room) {
    const failing = socket.status.value === "reconnecting";
    return <Loading text={failing ? t`Trying to reach the server…` : t`Finding the race…`} />;
  }
  const name = connection.lobby.value?.settings.name;
  const title = name ? t`Watching ${name}` : t`Watching a race`;
  return (
    <Frame title={title} wide>
      <h1 class="visually-hidden">{title}</h1>
      <Reconnecting socket={socket} text={t`The boards will catch up.`} />
      <div class="theatre watch">
        <Screen connection={connection} room={room} />
        <Sidelines connection={connection} room={room} />
      </div>
    </Frame>
  );
}

interface Props {
  connection: RoomConnection;
  room: RoomMessage;
}

function Screen({ connection, room }: Props) {
  const [switched, setSwitched] = useState<string | null>(null);
  const [tableLeft, setTableLeft] = useState<string | null>(null);
  const { record } = room;
  const match = connection.match.value;
  // Between a match's rounds, its table takes the place of the boards until they are asked for.
  const hasTable = !!record && !!match?.played;
  const onTable = hasTable && tableLeft !== record;
  // Those who saw no cards get the replay at once. The others keep the boards until they ask.
  const replaying = record && (room.deal?.watch === "after") !== (switched === record);
  return (
    <div class="screen" data-finished={!!room.winners?.length} data-table={onTable}>
      <div class="screen-bar">
        <RoundStatus connection={connection} />
        {hasTable && (
          <button
            type="button"
            class="button small"
            onClick={() => setTableLeft(onTable ? record : null)}
          >
            {onTable
              ? t({ message: "Boards", comment: "The players' layouts of cards." })
              : t({ message: "Table", context: "scores of a match" })}
          </button>
        )}
        {record && !onTable && connection.games.value.size > 0 && (
          <button
            type="button"
            class={`button small ${replaying ? "" : "primary"}`}
            onClick={() => setSwitched(switched === record ? null : record)}
          >
            {replaying
              ? t`Final boards`
              : t({ message: "Replay", comment: "A noun: the recording of a round." })}
          </button>
        )}
      </div>
      {match && onTable ? (
        <Interval connection={connection} match={match} />
      ) : (
        <>
          {room.winners && (
            <RoundPodium standings={connection.standings.value} winners={room.winners} />
          )}
          {replaying ? (
            <ReplayInRoom key={record} id={record} />
          ) : (
            <Spectate connection={connection} />
          )}
        </>
      )}
      <Cheering connection={connection} />
    </div>
  );
}

function Sidelines({ connection, room: { kind, winners, record, watch_code } }: Props) {
  const standings = connection.standings.value;
  const watchers = Math.max(1, connection.lobby.value?.watchers ?? 0);
  return (
    <div class="sidelines">
      <SeatOffer connection={connection} />
      <Occasion connection={connection} />
      {standings.length > 0 && (
        <section class="panel watch-standings">
          <h2>{record ? t`Result` : t`Standings`}</h2>
          <Scroller look="many-standings">
            <Standings standings={standings} winners={winners} />
          </Scroller>
          {record && (
            <p class="muted small">
              {kind === "daily" || kind === "deal" ? (
                <Trans>
                  <a href={replayPath(record)}>Full replay</a>.
                </Trans>
              ) : (
                <Trans>
                  <a href={replayPath(record)}>Full replay and review</a>.
                </Trans>
              )}{" "}
              {kind !== "daily" &&
                kind !== "deal" &&
                !isUnderWay(connection.match.value) &&
                t`A rematch will show here.`}
            </p>
          )}
        </section>
      )}
      <div class="panel folds watch-folds">
        <ChatFold
          connection={connection}
          wordsOnly
          tag={
            <span class="muted small">
              <Icon name="eye" /> {plural(watchers, { one: "# watching", other: "# watching" })}
            </span>
          }
        />
        <Fold title={t({ message: "Share", context: "verb" })}>
          <div class="row">
            <CopyButton look="small" label={t`Watch link`} text={linkTo(`/watch/${watch_code}`)} />
            <CopyButton
              look="small"
              label={t`Overlay for OBS`}
              text={linkTo(`/overlay/${watch_code}`)}
            />
          </div>
        </Fold>
      </div>
    </div>
  );
}
