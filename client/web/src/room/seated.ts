import type { RoomConnection } from "../net/room";
import { until } from "../net/until";
import { navigate } from "../router";
import type { Lobby, RoomMessage, Seat } from "../wire";

/** What every view of a room is given, once the server has described it. */
export interface Seated {
  connection: RoomConnection;
  room: RoomMessage;
  lobby: Lobby;
}

export function seatedIn(connection: RoomConnection): Seated | null {
  const [room, lobby] = [connection.room.value, connection.lobby.value];
  return room && lobby && { connection, room, lobby };
}

export const isSolo = ({ kind }: RoomMessage): boolean =>
  kind === "practice" || kind === "challenge" || kind === "daily";

export const peopleIn = ({ seats }: Lobby): Seat[] =>
  seats.filter(({ kind, presence }) => kind === "person" && presence !== "away");

/** Leaving ends a run, so its last moves go first. */
export async function leave(connection: RoomConnection): Promise<void> {
  connection.own.release();
  await until(() => connection.own.settled.value || connection.socket.status.value !== "open");
  connection.send({ type: "leave" });
  navigate("/");
}
