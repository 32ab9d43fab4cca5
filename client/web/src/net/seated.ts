import { address, navigate } from "../browser/router";
import type { Configure, Lobby, RoomMessage, Seat } from "../wire";
import type { RoomConnection } from "./room";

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

export const isSolo = ({ policy }: RoomMessage): boolean => policy.seats === 1;

export const peopleIn = ({ seats }: Lobby): Seat[] =>
  seats.filter(({ kind, presence }) => kind === "person" && presence !== "away");

/** The people who will be dealt into the next round. */
export const racersIn = (lobby: Lobby): Seat[] =>
  peopleIn(lobby).filter((seat) => !seat.sitting_out);

export const ownSeat = ({ room, lobby }: Seated): Seat | undefined =>
  lobby.seats.find(({ player }) => player === room.you);

export const configurer =
  ({ connection }: Seated) =>
  (options: Omit<Configure, "type">) =>
    connection.send({ type: "configure", ...options });

/** Goes home once the server has heard. `Leaving` shows what it is waiting for. */
export async function leave(connection: RoomConnection): Promise<void> {
  const from = address.peek();
  if ((await connection.leave()) && address.peek() === from) navigate("/");
}
