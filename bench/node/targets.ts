// How to seat a room of racers on each kind of server.
import { once } from "node:events";
import { Client } from "@colyseus/sdk";
import WebSocket from "ws";
import { post } from "./http";

export interface Listener {
  acked(seq: number): void;
  saw(player: string, cards: number): void;
}

export interface Seat {
  player: string;
  send(seq: number, moves: string[]): void;
}

/** Resolves once the cards are dealt. `seated` is called before any countdown. */
export type Target = (
  url: string,
  deck: string[],
  listeners: Listener[],
  seated: () => void,
) => Promise<Seat[]>;

function seatOn(socket: WebSocket, player: string): Seat {
  socket.on("close", (code, reason) => {
    throw new Error(`A socket closed: ${code} ${reason}`);
  });
  const send = (seq: number, moves: string[]) =>
    socket.send(JSON.stringify({ type: "moves", round: 1, seq, moves }));
  return { player, send };
}

const ours: Target = async (url, deck, listeners, seated) => {
  const guests = await Promise.all(listeners.map(() => post(`${url}/api/players`, {})));
  const { code } = await post(`${url}/api/rooms`, { deck, time_limit: 3600 }, guests[0].token);
  const sockets = listeners.map((listener, index) => {
    const headers = { Authorization: `Bearer ${guests[index].token}` };
    const socket = new WebSocket(`${url.replace("http", "ws")}/ws/rooms/${code}`, { headers });
    return socket.on("message", (frame) => {
      const message = JSON.parse(frame.toString());
      if (message.type === "refused") throw new Error(message.message);
      if (message.type === "room") socket.emit(message.phase);
      if (message.type === "ack") listener.acked(message.seq);
      for (const { player, cards } of message.standings ?? []) listener.saw(player, cards);
    });
  });
  await Promise.all(sockets.map((socket) => once(socket, "lobby")));
  sockets[0].send(JSON.stringify({ type: "start" }));
  seated();
  await Promise.all(sockets.map((socket) => once(socket, "racing")));
  return sockets.map((socket, index) => seatOn(socket, guests[index].id));
};

const echo: Target = async (url, _deck, listeners, seated) => {
  const sockets = listeners.map((listener) =>
    new WebSocket(url.replace("http", "ws")).on("message", (frame) =>
      listener.acked(JSON.parse(frame.toString()).seq),
    ),
  );
  await Promise.all(sockets.map((socket) => once(socket, "open")));
  seated();
  return sockets.map((socket, index) => seatOn(socket, String(index)));
};

const colyseus: Target = async (url, deck, listeners, seated) => {
  const client = new Client(url);
  const seats: Seat[] = [];
  let roomId = "";
  for (const listener of listeners) {
    const room = await (roomId ? client.joinById(roomId) : client.create("race", { deck }));
    roomId = room.roomId;
    room.onMessage("ack", ({ seq }) => listener.acked(seq));
    room.onMessage("refused", ({ code }) => {
      throw new Error(code);
    });
    room.onStateChange(({ standings }) => {
      for (const [player, { cards }] of standings) listener.saw(player, cards);
    });
    seats.push({
      player: room.sessionId,
      send: (seq, moves) => room.send("moves", { seq, moves }),
    });
  }
  seated();
  return seats;
};

export const TARGETS: Record<string, Target> = { ours, echo, colyseus };
