// One person in one room: plays a move a second, and resends whatever the server hasn't answered.
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { isLegal } from "../../client/web/src/engine/board";
import { Game } from "../../client/web/src/engine/game";
import { DRAW, FOUNDATION, SOURCES, UNDO } from "../../client/web/src/engine/moves";
import { QUIET_MS } from "../../client/web/src/net/reconnection";
import type { Heard } from "../../client/web/src/net/socket";
import type { Ack, RoomMessage } from "../../client/web/src/wire";
import { Connection } from "./connection";
import { count, countLost, findings, now } from "./findings";

const MOVES_PER_FRAME = 64;
/** The moves that a player looks for, best first. */
const HABITS = [
  ...SOURCES.map((source) => source + FOUNDATION),
  ...["r0", "r1", "r2", "r3", "w0", "w1", "w2", "w3", DRAW, UNDO],
];

export interface Guest {
  id: string;
  token: string;
}

export const between = (low: number, high: number): number => low + Math.random() * (high - low);

export async function until(condition: () => unknown): Promise<void> {
  while (!condition()) await sleep(200);
}

export class Player {
  readonly connection: Connection;
  /** The latest `room` message, with the latest lobby. */
  room: RoomMessage | null = null;
  /** The run in `round`, including moves that are not acknowledged yet. */
  game: Game | null = null;
  round = 0;
  dealtAt = 0;

  private acked = 0;
  private madeAt: number[] = [];
  private commands = new Map<string, object>();

  constructor(
    server: string,
    code: string,
    readonly guest: Guest,
  ) {
    const path = `/ws/rooms/${code}?tab=${randomUUID().slice(0, 8)}`;
    this.connection = new Connection(server, path, guest.token, QUIET_MS.seat, (message, first) =>
      this.hear(message, first),
    );
  }

  command(message: object): void {
    const id = randomUUID();
    this.commands.set(id, { ...message, id });
    this.connection.send({ ...message, id });
  }

  /** Plays until `done` says so, and presses Finish once every move is acknowledged. */
  async race(done: () => boolean): Promise<void> {
    const { round } = this;
    for (await sleep(between(200, 1800)); !done(); await sleep(between(200, 1800))) this.move();
    await until(() => this.acked === this.game?.seq);
    if (!this.game?.won) this.command({ type: "finish", round });
  }

  private move(): void {
    const game = this.game as Game;
    const move = HABITS.find((move) => (move === UNDO ? game.canUndo : isLegal(game.board, move)));
    if (!move) return;
    this.game = game.replay([move]).game;
    this.madeAt[game.seq] = now();
    count("moves_made");
    this.connection.send({ type: "moves", round: this.round, seq: game.seq, moves: [move] });
  }

  private hear(message: Heard, first: boolean): void {
    if (message.type === "room") this.enter(message, first);
    if (message.type === "ack") this.acknowledge(message);
    if (message.type === "lobby" && this.room) this.room.lobby = message.lobby;
    if (message.type === "refused") count(`refused_${message.code}`);
    if (message.type === "refused" || message.type === "done") this.commands.delete(message.id);
  }

  private enter(room: RoomMessage, reconnected: boolean): void {
    this.room = room;
    if (room.phase === "racing" && room.board && room.round !== this.round) {
      this.game = Game.deal(room.opening, room.deal.rules, room.uncovered);
      [this.round, this.dealtAt, this.acked, this.madeAt] = [room.round, now(), 0, []];
    } else if (room.phase === "racing" && room.board && reconnected) this.resume(room);
    if (reconnected) for (const command of this.commands.values()) this.connection.send(command);
  }

  private resume(room: RoomMessage): void {
    const { moves } = this.game as Game;
    // This check comes before the resend, which would hide a loss.
    countLost(moves.slice(0, this.acked), room.moves);
    this.acknowledge(room);
    for (let seq = room.seq; seq < moves.length; seq += MOVES_PER_FRAME) {
      const frame = moves.slice(seq, seq + MOVES_PER_FRAME);
      this.connection.send({ type: "moves", round: this.round, seq, moves: frame });
    }
  }

  private acknowledge({ round, seq, uncovered }: Ack | RoomMessage): void {
    if (round !== this.round) return;
    this.game = (this.game as Game).knowing(uncovered);
    for (; this.acked < seq; this.acked++) findings.acks.push([this.madeAt[this.acked], now()]);
  }
}
