// A room as signals, fed by a seat's socket or a spectator's.
import { batch, computed, signal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { Game } from "../engine/game";
import { count } from "../ui/format";
import { toast } from "../ui/toast";
import type {
  Board,
  ChatLine,
  ClientMessage,
  Clock,
  Lobby,
  RoomMessage,
  RunUpdate,
  ServerMessage,
  Standing,
} from "../wire";
import { Outbox } from "./outbox";
import { QUIET_MS } from "./pace";
import { ensurePlayer, player } from "./session";
import { Socket } from "./socket";

export type Role = "seat" | "watch";

const CHAT_LINES = 200;
/** The outbox mends these by itself. */
const MENDED = ["out_of_step", "too_fast"];

export class RoomConnection {
  readonly socket: Socket;
  /** The latest `room` message: read `phase`, `round`, `kind`, `you`, `deal` and `record` here. */
  readonly room = signal<RoomMessage | null>(null);
  readonly lobby = signal<Lobby | null>(null);
  readonly standings = signal<readonly Standing[]>([]);
  readonly clock = signal<Clock | null>(null);
  readonly chat = signal<readonly ChatLine[]>([]);
  /** Every run's game by player. Empty while this viewer may not see the boards. */
  readonly games = signal<ReadonlyMap<string, Game>>(new Map());
  /** The viewer's own run. */
  readonly own = new Outbox(
    (frame) => this.socket.status.peek() === "open" && this.socket.send(frame),
    (moves) => toast(`Your run ended before your last ${count(moves, "move")} reached the server.`),
  );

  readonly isHost = computed(() => {
    const you = this.room.value?.you;
    return !!you && you === this.lobby.value?.host;
  });
  readonly standing = computed(() =>
    this.standings.value.find(({ player }) => player === this.room.value?.you),
  );

  private opening: Board | null = null;
  private unsent: ClientMessage[] = [];
  private identified = false;

  constructor(
    readonly role: Role,
    readonly code: string,
  ) {
    const tab = Math.random().toString(36).slice(2);
    const path = role === "seat" ? `/ws/rooms/${code}?tab=${tab}` : `/ws/watch/${code}`;
    this.socket = new Socket(path, QUIET_MS[role], (message) => batch(() => this.receive(message)));
  }

  open(): void {
    this.identified = !!player.peek();
    this.socket.open();
  }

  close(): void {
    this.own.release();
    this.socket.close();
  }

  /** While the connection is down, it waits for the next one. */
  send(message: ClientMessage): void {
    if (this.socket.status.peek() !== "open" || !this.socket.send(message))
      this.unsent.push(message);
  }

  /** A spectator needs a name to chat, and a socket learns who they are only as it opens. */
  async talk(message: ClientMessage): Promise<void> {
    if (!this.identified) {
      await ensurePlayer();
      this.open();
    }
    this.send(message);
  }

  private receive(message: ServerMessage): void {
    switch (message.type) {
      case "room":
        this.enter(message);
        break;
      case "ack":
        this.own.onAck(message);
        break;
      case "refused":
        this.own.onRefused(message);
        if (this.socket.status.peek() === "open" && !MENDED.includes(message.code)) {
          toast(message.message);
        }
        break;
      case "standings":
        this.standings.value = message.standings;
        break;
      case "lobby":
        this.lobby.value = message.lobby;
        break;
      case "clock":
        this.clock.value = message.clock;
        break;
      case "boards":
        this.opening = message.opening ?? this.opening;
        this.follow(message.boards, this.games.peek());
        break;
      case "chat":
        this.hear([...this.chat.peek(), ...message.lines]);
        break;
    }
  }

  private enter(room: RoomMessage): void {
    this.room.value = room;
    this.lobby.value = room.lobby;
    this.standings.value = room.standings;
    this.clock.value = room.clock;
    this.opening = room.opening;
    this.hear(room.chat);
    this.follow(room.boards ?? [], new Map());
    this.own.onRoom(room);
    for (const message of this.unsent.splice(0)) this.send(message);
  }

  private follow(updates: readonly RunUpdate[], before: ReadonlyMap<string, Game>): void {
    const games = new Map(before);
    const dealt = this.opening && Game.deal(this.opening, this.room.peek()?.deal?.rules);
    for (const { player, seq, moves, uncovered } of updates) {
      const game = seq ? games.get(player) : dealt;
      if (game) games.set(player, game.knowing(uncovered).replay(moves).game);
    }
    this.games.value = games;
  }

  private hear(lines: readonly ChatLine[]): void {
    const byId = new Map(lines.map((line) => [line.id, line]));
    this.chat.value = [...byId.values()].sort((a, b) => a.id - b.id).slice(-CHAT_LINES);
  }
}

/** A connection that lasts as long as the component. A seat needs a player first. */
export function useRoom(role: Role, code: string): RoomConnection {
  const connection = useMemo(() => new RoomConnection(role, code), [role, code]);
  useEffect(() => {
    connection.open();
    return () => connection.close();
  }, [connection]);
  return connection;
}
