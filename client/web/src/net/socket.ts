// A socket that comes back by itself, notices when it is dead, and keeps the server's time.
import { signal } from "@preact/signals";
import { checkForUpgrade } from "../upgrade";
import type { Leaderboard, LeaderboardsChanged, Problem, ServerMessage } from "../wire";
import { baseUrl, player, recheckSession } from "./session";

export type Heard = ServerMessage | Leaderboard | LeaderboardsChanged;
export type Status = "connecting" | "open" | "reconnecting" | "closed";

const FIRST_FINAL_CLOSE_CODE = 4000;
const PONG_MS = 2500;
const HANDSHAKE_MS = 3000;
const RETRY_MS = 1000;
const ACCOUNT_CHANGES = ["recalled", "banned", "wrong_player"];

export class Socket {
  readonly status = signal<Status>("connecting");
  /** Why the server ended the connection for good. */
  readonly farewell = signal<Problem | null>(null);

  /** When the server was last heard from, on its clock. */
  heardAt = 0;

  private socket: WebSocket | null = null;
  private listeners = new AbortController();
  private timer = 0;
  private pingedAt: number | null = null;
  private clockOffset: number | null = null;
  private refusal: Problem | null = null;
  private openedSinceAsked = false;

  /** It pings after `quietMs` of silence. */
  constructor(
    private readonly path: string,
    private readonly quietMs: number,
    private readonly receive: (message: Heard, first: boolean) => void,
  ) {}

  /** Connects afresh, whatever came before. */
  open(): void {
    this.close();
    this.farewell.value = null;
    this.openedSinceAsked = false;
    this.status.value = "connecting";
    this.listeners = new AbortController();
    const { signal } = this.listeners;
    addEventListener("online", () => this.check(), { signal });
    addEventListener("offline", () => this.check(), { signal });
    document.addEventListener("visibilitychange", () => this.check(), { signal });
    this.connect();
  }

  close(): void {
    this.listeners.abort();
    this.abandon();
    this.status.value = "closed";
  }

  /**
   * Browsers hide why a handshake failed. If this page is not on the server's public address, the
   * Origin check is taken to have refused it.
   */
  get wrongOrigin(): Problem | null {
    const refused = this.status.value === "reconnecting" && !this.wasEverOpen;
    const message = `This server's address is ${baseUrl.value}. Open it there.`;
    return refused && baseUrl.value !== location.origin ? { code: "wrong_origin", message } : null;
  }

  private get wasEverOpen(): boolean {
    return this.clockOffset !== null;
  }

  /** Whether there was a connection to send it on. */
  send(message: object): boolean {
    if (this.socket?.readyState !== WebSocket.OPEN) return false;
    this.socket.send(JSON.stringify(message));
    return true;
  }

  /** The time on the server's clock. */
  now(): number {
    return Date.now() + (this.clockOffset ?? 0);
  }

  private connect(): void {
    this.abandon();
    const url = new URL(this.path, location.origin.replace("http", "ws"));
    const shown = player.peek();
    if (shown) url.searchParams.set("player", shown.id);
    if (this.openedSinceAsked) url.searchParams.set("reconnecting", "true");
    this.socket = new WebSocket(url);
    this.socket.onmessage = (event) => this.hear(JSON.parse(event.data));
    this.socket.onclose = ({ code, reason }) => {
      if (code < FIRST_FINAL_CLOSE_CODE) return this.retry();
      this.farewell.value = this.refusal ?? { code: "closed", message: reason };
      this.close();
    };
    this.after(HANDSHAKE_MS, () => this.retry());
  }

  /** A dead socket can take minutes to report its own close, so nothing waits for that. */
  private abandon(): void {
    clearTimeout(this.timer);
    if (this.socket) {
      this.socket.onmessage = this.socket.onclose = null;
      this.socket.close();
    }
    this.socket = this.pingedAt = this.refusal = null;
  }

  private retry(): void {
    const wasOpen = this.status.peek() === "open";
    this.abandon();
    this.status.value = "reconnecting";
    // Chance spreads out a crowd that lost the same server.
    this.after(((wasOpen ? 0 : 1) + Math.random()) * (RETRY_MS / 2), () => this.connect());
  }

  private check(): void {
    if (this.status.peek() === "open") this.ping();
    else if (!document.hidden) this.connect();
  }

  private ping(): void {
    if (this.pingedAt === null && this.send({ type: "ping" })) this.pingedAt = Date.now();
    this.after(PONG_MS, () => this.retry());
  }

  private hear(message: Heard): void {
    this.after(this.quietMs, () => this.ping());
    const first = this.status.peek() !== "open";
    const back = message.type === "room" || message.type === "leaderboard";
    if (back && this.status.peek() === "reconnecting") checkForUpgrade();
    if (message.type === "refused") this.takeRefusal(message);
    if (message.type === "leaderboard") this.status.value = "open";
    if (message.type === "pong") this.setClock(message.now);
    if (message.type === "room") {
      this.clockOffset ??= message.now - Date.now();
      this.openedSinceAsked = true;
      this.status.value = "open";
      this.ping();
    }
    this.heardAt = this.now();
    this.receive(message, first);
  }

  /** A player can be renamed, signed out, deleted or banned while their page is open. */
  private takeRefusal(refusal: Problem): void {
    this.refusal = refusal;
    const forgotten = refusal.code === "unknown_player" && this.wasEverOpen;
    if (forgotten || ACCOUNT_CHANGES.includes(refusal.code)) recheckSession();
  }

  /** The server read its clock between the ping and the pong, which bounds the offset. */
  private setClock(serverNow: number): void {
    const [least, most] = [serverNow - Date.now(), serverNow - (this.pingedAt ?? 0)];
    this.clockOffset = Math.min(Math.max(this.clockOffset ?? least, least), most);
    this.pingedAt = null;
  }

  private after(ms: number, action: () => void): void {
    clearTimeout(this.timer);
    this.timer = window.setTimeout(action, ms);
  }
}
