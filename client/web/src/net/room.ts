// A room as signals, fed by a seat's socket or a spectator's.

import { t } from "@lingui/core/macro";
import { batch, computed, signal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { ExpiringValue } from "../browser/storage";
import { toast } from "../browser/toast";
import { until } from "../browser/until";
import { Game } from "../engine/game";
import type { Move } from "../engine/moves";
import { type Tagged, toldApart } from "../language/names";
import type {
  Board,
  ChangesMessage,
  ChatLine,
  Clock,
  Hold,
  Lobby,
  Match,
  Named,
  Problem,
  Refused,
  RoomMessage,
  Standing,
} from "../wire";
import { type NewMoves, readPlayed, withChanges, withProgress } from "./changes";
import { type Command, Commands, randomId } from "./commands";
import { Outbox } from "./outbox";
import { QUIET_MS } from "./reconnection";
import { inWords } from "./refusals";
import { ensurePlayer, player } from "./session";
import { type Heard, Socket } from "./socket";

/** A glimpse, such as the home page's preview, is a spectator who is not counted as one. */
type Role = "seat" | "watch" | "glimpse";

const CHAT_LINES = 200;
/** Reactions are counted apart from the lines. As many as this can be afloat at once. */
const REACTIONS_KEPT = 20;
/** Refusals that are not shown: the outbox or the socket recovers, or the player asked to leave. */
const HANDLED = ["out_of_step", "too_fast", "recalled", "left"];

/** By room code: connections whose page has gone, and which still have something to deliver. */
const delivering = new Map<string, RoomConnection>();

export class RoomConnection {
  readonly socket: Socket;
  /** The latest `room` message: read `phase`, `round`, `kind`, `you`, `deal` and `record` here. */
  readonly room = signal<RoomMessage | null>(null);
  /** The server's own values. Pages read the signals below, which tell namesakes apart. */
  private readonly sent = {
    lobby: signal<Lobby | null>(null),
    match: signal<Match | null>(null),
    standings: signal<readonly Standing[]>([]),
    chat: signal<readonly ChatLine[]>([]),
  };
  readonly lobby = computed(() => {
    const lobby = this.sent.lobby.value;
    return lobby && { ...lobby, seats: toldApart(lobby.seats, this.sent.chat.value) };
  });
  readonly match = computed(() => {
    const match = this.sent.match.value;
    return match && { ...match, table: asSeated(match.table, this.sent.lobby.value) };
  });
  readonly standings = computed(() => asSeated(this.sent.standings.value, this.sent.lobby.value));
  readonly chat = computed(() => {
    const lines = this.sent.chat.value.filter(({ player }) => !this.ignored.value.includes(player));
    return toldApart(lines, this.sent.lobby.value?.seats);
  });
  /** The latest thing that the server turned down. */
  readonly refusal = signal<Problem | null>(null);
  readonly clock = signal<Clock | null>(null);
  /** Every run's game by player. Empty while this viewer may not see the boards. */
  readonly games = signal<ReadonlyMap<string, Game>>(new Map());
  /** Whose games are shown behind their runs, and which racers they wait for. */
  readonly hold = signal<Hold>({ boards: [], waiting_for: [] });
  /** The viewer's own run. */
  readonly own: Outbox;
  /** The moves of a run that is played out after its round's close. The server never hears them. */
  readonly playedOn: ExpiringValue<{ deckHash?: string; moves: readonly Move[] }>;
  readonly commands: Commands;
  /** The chat line that is being typed. A line that the server refuses is put back here. */
  readonly draft = signal("");
  /** The players whose chat this viewer has chosen not to see. */
  readonly ignored = signal<readonly string[]>([]);
  readonly leaving = signal(false);

  readonly isHost = computed(() => {
    const you = this.room.value?.you;
    return !!you && you === this.lobby.value?.host;
  });
  readonly standing = computed(() =>
    this.standings.value.find(({ player }) => player === this.room.value?.you),
  );

  /** The round in which the server has heard that this player is there. */
  private readonly showedUpIn = signal(0);
  /** The server has had neither a move nor "here" from this player, as far as the page knows. */
  readonly yetToStart = computed(
    () =>
      this.own.game.value?.seq === this.own.unsent.value + (this.room.value?.inherited ?? 0) &&
      this.showedUpIn.value !== this.room.value?.round,
  );

  private opening: Board | null = null;
  private identified = false;

  constructor(
    readonly role: Role,
    readonly code: string,
  ) {
    const path = {
      seat: `/ws/rooms/${code}?changes=true&tab=${randomId()}`,
      watch: `/ws/watch/${code}?changes=true`,
      glimpse: `/ws/watch/${code}?changes=true&counted=false`,
    }[role];
    const quietMs = role === "seat" ? QUIET_MS.seat : QUIET_MS.watch;
    this.socket = new Socket(path, quietMs, (message, first) => {
      batch(() => this.receive(message));
      if (first && message.type === "room") this.commands.sendAgain();
    });

    const stored = <T>(what: string) =>
      new ExpiringValue<T>(player.peek()?.id ?? "", role, code, what);
    const transmit = (frame: object) =>
      this.socket.status.peek() === "open" && this.socket.send(frame);
    this.own = new Outbox(stored("run"), { transmit, tell: toast });
    this.playedOn = stored("played on");
    this.commands = new Commands(stored("commands"), {
      transmit,
      onGivenUp: (command, why) => this.fail(command, why),
    });
    const ignored = stored<readonly string[]>("ignored");
    this.ignored.value = ignored.read() ?? [];
    this.ignored.subscribe((players) => ignored.write(players.length ? players : null));
    const draft = stored<string>("draft");
    this.draft.value = draft.read() ?? "";
    this.draft.subscribe((text) => draft.write(text || null));
  }

  open(): void {
    delivering.get(this.code)?.socket.close();
    this.identified = !!player.peek();
    this.socket.open();
  }

  /** The socket stays open until the moves and commands that are on their way have arrived. */
  async close(): Promise<void> {
    delivering.set(this.code, this);
    await until(() => this.socket.status.value === "closed" || !this.hasUnsent());
    if (delivering.get(this.code) === this) delivering.delete(this.code);
    this.socket.close();
  }

  /** Resolves to whether the command was done. If it was not, the player has been told why. */
  send(command: Command): Promise<boolean> {
    return this.commands.send(command, this.roundsBegun());
  }

  async showUp(): Promise<void> {
    const round = this.roundsBegun();
    if (await this.send({ type: "here" })) this.showedUpIn.value = round;
  }

  /** Only players can chat. A spectator who becomes one needs a new socket to be identified. */
  async talk(command: Command): Promise<boolean> {
    if (!this.identified) {
      try {
        await ensurePlayer();
      } catch (refusal) {
        this.fail(command, (refusal as Problem).message);
        return false;
      }
      if (!this.identified) this.open();
    }
    return this.send(command);
  }

  /** Leaving ends a run, so the run's moves go first. Resolves to false if the player stays. */
  async leave(): Promise<boolean> {
    const round = this.roundsBegun();
    this.leaving.value = true;
    await until(() => this.own.settled.value || !this.leaving.value);
    if (!this.leaving.peek()) return false;
    await this.commands.send({ type: "leave" }, round);
    const left = this.leaving.peek();
    this.leaving.value = false;
    return left;
  }

  /** Takes back a leave that has not been answered. */
  stay(): void {
    this.leaving.value = false;
    for (const { id, command } of this.commands.pending.peek())
      if (command.type === "leave") this.commands.settle(id, false);
  }

  ignore(player: string, ignored: boolean): void {
    const others = this.ignored.peek().filter((other) => other !== player);
    this.ignored.value = ignored ? [...others, player] : others;
  }

  isPending(type: Command["type"]): boolean {
    return this.commands.pending.value.some(({ command }) => command.type === type);
  }

  private hasUnsent(): boolean {
    const finishing = this.own.finishing.value && this.standing.value?.state === "racing";
    const commands = this.commands.pending.value.length > 0;
    return !this.own.settled.value || finishing || commands || this.leaving.value;
  }

  private roundsBegun(): number {
    const room = this.room.peek();
    return !room || room.phase === "lobby" ? 0 : room.round;
  }

  private fail(command: Command, why: string): void {
    toast(why);
    if (command.type === "say") this.draft.value = `${command.text} ${this.draft.peek()}`.trim();
  }

  private takeRefusal(refusal: Refused): void {
    this.refusal.value = refusal;
    const command = refusal.id && this.commands.settle(refusal.id, false);
    if (command) {
      this.fail(command, inWords(refusal));
      return;
    }
    this.own.onRefused(refusal);
    if (this.socket.status.peek() === "open" && !HANDLED.includes(refusal.code))
      toast(inWords(refusal));
  }

  private receive(message: Heard): void {
    switch (message.type) {
      case "room":
        this.enter(message);
        break;
      case "ack":
        this.own.onAck(message);
        break;
      case "done":
        this.commands.settle(message.id, true);
        break;
      case "refused":
        this.takeRefusal(message);
        break;
      case "standings":
        this.sent.standings.value = message.standings;
        break;
      case "progress":
        this.sent.standings.value = withProgress(this.sent.standings.peek(), message);
        break;
      case "changes":
        this.change(message);
        break;
      case "match":
        this.sent.match.value = message.match;
        break;
      case "clock":
        this.clock.value = message.clock;
        break;
      case "boards":
        this.opening = message.opening ?? this.opening;
        this.hold.value = message.hold;
        this.follow(message.boards, this.games.peek());
        break;
      case "played": {
        const { moved, hold } = readPlayed(this.sent.standings.peek(), message);
        if (hold) this.hold.value = hold;
        this.follow(moved, this.games.peek());
        break;
      }
      case "chat":
        this.hear([...this.sent.chat.peek(), ...message.lines]);
        break;
    }
  }

  private change(changes: ChangesMessage): void {
    const room = this.room.peek();
    const { lobby, match, standings, chat } = this.sent;
    if (!room || !lobby.value) return;
    lobby.value = withChanges(lobby.value, changes);
    if (!changes.room) return;
    const unchanged = {
      match: match.value,
      standings: [...standings.value],
      chat: [...chat.value],
    };
    this.enter({ ...room, ...unchanged, ...changes.room, lobby: lobby.value });
  }

  private enter(room: RoomMessage): void {
    const before = this.room.peek();
    const counting = before?.phase === "countdown" && room.you;
    if (counting && (room.phase === "lobby" || room.round < before.round)) toast(calledOff(room));
    this.room.value = room;
    if (room.showed_up) this.showedUpIn.value = room.round;
    this.sent.lobby.value = room.lobby;
    this.sent.match.value = room.match;
    this.sent.standings.value = room.standings;
    this.clock.value = room.clock;
    this.opening = room.opening;
    this.hold.value = room.hold;
    this.hear(room.chat);
    this.follow(room.boards ?? [], new Map());
    // Moves that came too late for the round are still part of the game that is played out.
    const moves = this.own.game.peek()?.moves;
    if (room.play_on && before?.phase === "racing" && moves)
      this.playedOn.write({ deckHash: before.deal?.deck_hash, moves });
    this.own.onRoom(room);
  }

  private follow(updates: readonly NewMoves[], before: ReadonlyMap<string, Game>): void {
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
    const heard = [...byId.values()].sort((a, b) => a.id - b.id);
    this.sent.chat.value = withLatestReactions(heard, REACTIONS_KEPT).slice(-CHAT_LINES);
  }
}

/** All the typed lines, with only so many of the reactions among them. */
export function withLatestReactions<T extends ChatLine>(lines: readonly T[], most: number): T[] {
  const latest = lines.filter(({ reaction }) => reaction).slice(-most);
  return lines.filter((line) => !line.reaction || latest.includes(line));
}

/** A room says people's emoji only on their seats. */
function asSeated<T extends Named>(rows: readonly T[], lobby: Lobby | null): Tagged<T>[] {
  const chosen = new Map(lobby?.seats.map(({ player, emoji }) => [player, emoji]));
  return toldApart(rows, lobby?.seats).map((row) => {
    const emoji = chosen.get(row.player);
    return emoji ? { ...row, emoji } : row;
  });
}

function calledOff({ policy }: RoomMessage): string {
  return policy.one_round
    ? t`The countdown was called off while you were away. Your attempt is unspent.`
    : t`The start was called off, because too few were there for the cards.`;
}

/** A connection that lasts as long as the component. A seat needs a player first. */
export function useRoom(role: Role, code: string): RoomConnection {
  const connection = useMemo(() => new RoomConnection(role, code), [role, code]);
  useEffect(() => {
    connection.open();
    return () => void connection.close();
  }, [connection]);
  return connection;
}
