// A room as signals, fed by a seat's socket or a spectator's.

import { batch, computed, signal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { Game } from "../engine/game";
import { count } from "../ui/format";
import { toldApart } from "../ui/namesakes";
import { toast } from "../ui/toast";
import type {
  Board,
  ChatLine,
  ClientMessage,
  Clock,
  Lobby,
  Problem,
  RoomMessage,
  RunUpdate,
  Standing,
} from "../wire";
import { Outbox } from "./outbox";
import { hasAudience, QUIET_MS } from "./pace";
import { ensurePlayer, player } from "./session";
import { type Heard, Socket } from "./socket";

type Role = "seat" | "watch";

const CHAT_LINES = 200;
/** The outbox mends the first two, the socket the third, and the page explains the last. */
const HANDLED = ["out_of_step", "too_fast", "recalled", "day_over"];

export class RoomConnection {
  readonly socket: Socket;
  /** The latest `room` message: read `phase`, `round`, `kind`, `you`, `deal` and `record` here. */
  readonly room = signal<RoomMessage | null>(null);
  /** As the server sent them. Pages read them below, with namesakes told apart. */
  private readonly sent = {
    lobby: signal<Lobby | null>(null),
    standings: signal<readonly Standing[]>([]),
    chat: signal<readonly ChatLine[]>([]),
  };
  readonly lobby = computed(() => {
    const lobby = this.sent.lobby.value;
    return lobby && { ...lobby, seats: toldApart(lobby.seats, this.sent.chat.value) };
  });
  readonly standings = computed(() =>
    toldApart(this.sent.standings.value, this.sent.lobby.value?.seats),
  );
  readonly chat = computed(() => toldApart(this.sent.chat.value, this.sent.lobby.value?.seats));
  /** The latest thing that the server turned down. */
  readonly refusal = signal<Problem | null>(null);
  readonly clock = signal<Clock | null>(null);
  /** Every run's game by player. Empty while this viewer may not see the boards. */
  readonly games = signal<ReadonlyMap<string, Game>>(new Map());
  /** The viewer's own run. */
  readonly own = new Outbox(
    (frame) => this.socket.status.peek() === "open" && this.socket.send(frame),
    () => this.isWatched(),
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

  private isWatched(): boolean {
    return hasAudience(this.sent.lobby.peek()?.watchers ?? 0, this.sent.standings.peek());
  }

  private receive(message: Heard): void {
    switch (message.type) {
      case "room":
        this.enter(message);
        break;
      case "ack":
        this.own.onAck(message);
        break;
      case "refused":
        this.refusal.value = message;
        this.own.onRefused(message);
        if (this.socket.status.peek() === "open" && !HANDLED.includes(message.code)) {
          toast(message.message);
        }
        break;
      case "standings":
        this.sent.standings.value = message.standings;
        break;
      case "lobby":
        this.sent.lobby.value = message.lobby;
        break;
      case "clock":
        this.clock.value = message.clock;
        break;
      case "boards":
        this.opening = message.opening ?? this.opening;
        this.follow(message.boards, this.games.peek());
        break;
      case "chat":
        this.hear([...this.sent.chat.peek(), ...message.lines]);
        break;
    }
    if (this.isWatched()) this.own.release();
  }

  private enter(room: RoomMessage): void {
    if (room.you && room.phase === "lobby" && this.room.peek()?.phase === "countdown") {
      toast("The countdown was called off while you were away. Your attempt is unspent.");
    }
    this.room.value = room;
    this.sent.lobby.value = room.lobby;
    this.sent.standings.value = room.standings;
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
    this.sent.chat.value = [...byId.values()].sort((a, b) => a.id - b.id).slice(-CHAT_LINES);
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
