import { plural, t } from "@lingui/core/macro";
import { roomPath } from "../../browser/paths";
import { navigate } from "../../browser/router";
import { list, sentences } from "../../language/format";
import { fullName } from "../../language/names";
import { request } from "../../net/api";
import { player } from "../../net/session";
import { useAnswer } from "../../net/useAnswer";
import { Listed } from "../../widgets/Listed";
import type { OwnRoom } from "../../wire";

const REFRESH_MS = 30_000;
const NAMES_SHOWN = 3;
const titles = () => ({
  race: t`Your room`,
  quick: t`Quick race`,
  practice: t`Practice`,
  challenge: t`Challenge`,
  daily: t`The daily`,
  deal: t`Group deal`,
});

/** The way back to each room that the player is still in. The daily has a card of its own. */
export function useOwnRooms(): readonly OwnRoom[] {
  const you = player.value?.id;
  const { answer } = useAnswer(
    async () => (you ? request("GET", "/api/players/me/rooms") : { rooms: [] }),
    [you],
    () => (you ? REFRESH_MS : null),
  );
  const rooms = answer?.rooms.filter(({ kind }) => kind !== "daily") ?? [];
  // Of the lobbies that nobody else has come to, only the latest is worth a row.
  const latestEmpty = rooms.find(isEmptyLobby);
  return rooms.filter((room) => room === latestEmpty || !isEmptyLobby(room));
}

const isEmptyLobby = ({ phase, others }: OwnRoom): boolean => phase === "lobby" && !others.length;

export function OwnRoomList({ rooms }: { rooms: readonly OwnRoom[] }) {
  if (!rooms.length) return null;
  return (
    <section class="panel" aria-label={rooms[0]?.racing ? t`Your running games` : t`Your rooms`}>
      <ul class="listing plain-list">
        {rooms.map((room) => (
          <Listed
            key={room.code}
            heading={
              <b class="room-name">
                <bdi translate={!room.name}>{room.name ?? titles()[room.kind]}</bdi>
              </b>
            }
            note={state(room)}
          >
            {/* Not a link, whose address would show a streamer's invitation. */}
            <button
              type="button"
              class="button primary"
              onClick={() => navigate(roomPath(room.code))}
            >
              {room.racing ? t`Resume` : t`Back to the room`}
            </button>
          </Listed>
        ))}
      </ul>
    </section>
  );
}

function state({ kind, phase, racing, others }: OwnRoom): string {
  const names = others.slice(0, NAMES_SHOWN).map((name) => fullName({ name }));
  const more = others.length - NAMES_SHOWN;
  if (more > 0) names.push(plural(more, { one: "# other", other: "# others" }));
  const people = list(names);
  const company = people && t`With ${people}.`;
  if (racing && phase === "countdown")
    return sentences(t`The cards are about to be dealt.`, company);
  if (racing && kind === "practice") return t`Your cards are as you left them.`;
  if (racing) return sentences(t`Your clock is running.`, company);
  return company || t`Nobody else is there just now.`;
}
