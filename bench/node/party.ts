// A group of friends in one room: they arrive, chat, race, read their reviews and race again.
import { setTimeout as sleep } from "node:timers/promises";
import { QUIET_MS } from "../../client/web/src/net/reconnection";
import { Connection } from "./connection";
import { count, countLost, findings, now } from "./findings";
import { call } from "./http";
import { between, type Guest, Player, until } from "./player";

/** A start that has brought no cards by then was called off, so the host presses Start again. */
const START_AGAIN_MS = 15_000;

/** What the parties share. Times are milliseconds. */
export interface Evening {
  server: string;
  /** How long a round lasts, at least and at most. Without it, one round lasts to the end. */
  roundMs: [number, number] | null;
  /** The shares of players who have the daily's board open, and who open each review. */
  boardShare: number;
  reviewShare: number;
  /** Resolves when a party whose players are all seated may start its first round. */
  mayStart(): Promise<unknown>;
  over: boolean;
}

/** Tries again while the server is away, as a person would. */
async function ask(evening: Evening, method: string, path: string, token?: string) {
  const body = method === "POST" ? {} : undefined;
  for (; ; await sleep(between(1000, 2000))) {
    const answer = await call(method, evening.server + path, { token, body }).catch(() => null);
    if (!answer) continue;
    const content = JSON.parse(answer.text);
    if (answer.status < 400 || content.code === "busy") return content;
    if (answer.status !== 503) throw new Error(`${method} ${path}: ${answer.text}`);
  }
}

async function arrive(evening: Evening): Promise<Guest> {
  const guest = await ask(evening, "POST", "/api/players");
  if (Math.random() < evening.boardShare)
    new Connection(evening.server, "/ws/daily", guest.token, QUIET_MS.watch);
  return guest;
}

function perhapsChat(player: Player): void {
  if (Math.random() < 0.5) player.command({ type: "say", text: "Good luck, everyone!" });
}

export async function party(evening: Evening, size: number): Promise<void> {
  const host = await arrive(evening);
  const { code } = await ask(evening, "POST", "/api/rooms", host.token);
  const join = async (_: unknown, index: number) => {
    if (index) await sleep(between(0, 3000));
    const player = new Player(evening.server, code, index ? await arrive(evening) : host);
    await until(() => player.room);
    perhapsChat(player);
    return player;
  };
  const players = await Promise.all(Array.from({ length: size }, join));
  await evening.mayStart();
  for (let round = 1; !evening.over; round++) {
    await deal(players, round);
    const length = evening.roundMs ? between(...evening.roundMs) : Infinity;
    await race(evening, players, round, length);
    await Promise.all(players.map((player) => readResults(evening, player)));
  }
}

/** One person plays the daily, which changes the board that others have open. */
export async function dailyAttempt(evening: Evening): Promise<void> {
  const guest = await ask(evening, "POST", "/api/players");
  const { code } = await ask(evening, "POST", "/api/daily/attempt", guest.token);
  const player = new Player(evening.server, code, guest);
  await deal([player], 1);
  await race(evening, [player], 1, between(5000, 20_000));
  player.connection.close();
}

/** The host starts the first round, and a rematch starts when the last player is ready. */
async function deal(players: Player[], round: number): Promise<void> {
  const isDealt = ({ room }: Player) =>
    room.round === round && (room.phase === "racing" || room.phase === "results");
  const start = () => {
    const host = players.find(({ guest, room }) => guest.id === room.lobby.host) ?? players[0];
    host.command({ type: "start" });
  };
  await until(() => players.every(({ connection }) => connection.openedAt));
  const calledAt = now();
  if (round === 1) start();
  else for (const player of players) player.command({ type: "ready" });
  const again = setInterval(() => players.some(isDealt) || start(), START_AGAIN_MS);
  await until(() => players.every(isDealt));
  clearInterval(again);
  for (const player of players)
    if (player.round === round) findings.cards.push([calledAt, player.dealtAt]);
    else count("players_not_dealt_in");
}

/** Plays a round out, then checks its record against every move that was made. */
async function race(evening: Evening, players: Player[], round: number, lengthMs: number) {
  const racers = players.filter((player) => player.round === round);
  const play = (racer: Player) => {
    const givesUpAt = now() + lengthMs * between(0.8, 1);
    return racer.race(() => evening.over || now() > givesUpAt);
  };
  await Promise.all(racers.map(play));
  await until(() => players.every(({ room }) => room.phase === "results"));
  const [{ room, guest }] = players;
  const { runs } = await ask(evening, "GET", `/api/records/${room.record}`, guest.token);
  for (const { game, guest } of racers) {
    countLost(game.moves, runs.find(({ player }) => player === guest.id)?.moves ?? []);
    count("moves_audited", game.seq);
  }
  count("rounds");
}

async function readResults(evening: Evening, player: Player): Promise<void> {
  await sleep(between(1000, 5000));
  if (evening.over) return;
  perhapsChat(player);
  const { room, guest, round } = player;
  if (round !== room.round || Math.random() >= evening.reviewShare) return;
  const record = `/api/records/${room.record}`;
  await ask(evening, "GET", record, guest.token);
  // The rematch doesn't wait for a slow review.
  ask(evening, "GET", `${record}/reviews/${guest.id}`, guest.token).then(({ code }) =>
    count(code ? "reviews_busy" : "reviews"),
  );
}
