// A socket that notices a dead link, reconnects by itself, and tracks the server's clock.
import { signal } from "@preact/signals";
import { checkForUpgrade } from "../browser/upgrade";
import type { Leaderboard, LeaderboardsChanged, Problem, ServerMessage } from "../wire";
import { Refusal } from "./api";
import { attemptMs, isServersAnswer, PONG_MS, PROBE_PATH, untilNextAttempt } from "./reconnection";
import { player, recheckSession } from "./session";

export type Heard = ServerMessage | Leaderboard | LeaderboardsChanged;
export type SocketStatus = "connecting" | "open" | "reconnecting" | "closed";

const FIRST_FINAL_CLOSE_CODE = 4000;
/** How many handshakes may fail before we ask why. The server may just be restarting. */
const REFUSALS_BEFORE_ASKING = 3;
/** If a message's time is this far from the time that we expect, one of the clocks was changed. */
const CLOCK_STEP_MS = 2000;
const ACCOUNT_CHANGES = ["recalled", "banned", "removed", "wrong_player"];

const sleep = (ms: number) => new Promise((wake) => setTimeout(wake, ms));

function probe(signal: AbortSignal): Promise<boolean> {
  return fetch(PROBE_PATH, { method: "HEAD", cache: "no-store", signal }).then(
    ({ status, headers }) => isServersAnswer(status, headers.get("content-type")),
    () => false,
  );
}

/** Browsers hide why a handshake failed, so this asks the same address over plain HTTP. */
async function whyRefused(path: string): Promise<Problem | null> {
  try {
    // Unlike a GET, a POST carries the Origin header, as the handshake did.
    const problem: Problem = await (await fetch(path, { method: "POST" })).json();
    if (problem.code === "not_a_websocket") return new Refusal("no_websockets");
    return problem.code === "wrong_origin" ? Refusal.from(problem) : null;
  } catch {
    return null;
  }
}

export class Socket {
  readonly status = signal<SocketStatus>("connecting");
  /** Why the server ended the connection for good. */
  readonly farewell = signal<Problem | null>(null);
  /** Why no handshake has ever worked, though the server answers. The socket keeps trying. */
  readonly obstacle = signal<Problem | null>(null);

  /** When the server was last heard from, on its clock. */
  heardAt = 0;

  private socket: WebSocket | null = null;
  private listeners = new AbortController();
  /** Aborted when the present socket, or the wait for the next one, is given up. */
  private attempt = new AbortController();
  private failures = 0;
  private refusedHandshakes = 0;
  private everShookHands = false;
  private timer = 0;
  private pingedAt: number | null = null;
  private clockOffset: number | null = null;
  private refusal: Problem | null = null;
  private openedSinceAsked = false;

  /** The socket pings after `quietMs` of silence. */
  constructor(
    private readonly path: string,
    private readonly quietMs: number,
    private readonly receive: (message: Heard, first: boolean) => void,
  ) {}

  /** Drops any present connection and makes a new one. */
  open(): void {
    this.close();
    this.farewell.value = this.obstacle.value = null;
    this.openedSinceAsked = false;
    this.failures = this.refusedHandshakes = 0;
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

  private get wasEverOpen(): boolean {
    return this.clockOffset !== null;
  }

  /** Returns false if there is no connection. */
  send(message: object): boolean {
    if (this.socket?.readyState !== WebSocket.OPEN) return false;
    this.socket.send(JSON.stringify(message));
    return true;
  }

  /** The time on the server's clock. */
  now(): number {
    return Date.now() + (this.clockOffset ?? 0);
  }

  private connect(withinMs = attemptMs(0)): void {
    this.abandon();
    const url = new URL(this.path, location.origin.replace("http", "ws"));
    const shown = player.peek();
    if (shown) url.searchParams.set("player", shown.id);
    if (this.openedSinceAsked) url.searchParams.set("reconnecting", "true");
    this.socket = new WebSocket(url);
    this.socket.onmessage = (event) => this.hear(JSON.parse(event.data));
    this.socket.onopen = () => {
      this.everShookHands = true;
      this.obstacle.value = null;
    };
    this.socket.onclose = ({ code, reason }) => {
      if (!this.everShookHands) this.noteRefusedHandshake();
      if (code < FIRST_FINAL_CLOSE_CODE) return this.retry();
      this.farewell.value = this.refusal ?? new Refusal("closed", {}, reason);
      this.close();
    };
    this.after(withinMs, () => this.retry());
  }

  private async noteRefusedHandshake(): Promise<void> {
    if (++this.refusedHandshakes < REFUSALS_BEFORE_ASKING || this.obstacle.peek()) return;
    const why = await whyRefused(this.path);
    if (!this.everShookHands) this.obstacle.value = why;
  }

  /** A dead socket can take minutes to report its own close, so nothing waits for that. */
  private abandon(): void {
    clearTimeout(this.timer);
    this.attempt.abort();
    this.attempt = new AbortController();
    if (this.socket) {
      this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
      this.socket.close();
    }
    this.socket = this.pingedAt = this.refusal = null;
  }

  private async retry(): Promise<void> {
    this.failures = this.status.peek() === "open" ? 0 : this.failures + 1;
    this.abandon();
    const { signal } = this.attempt;
    this.status.value = "reconnecting";
    const next = await untilNextAttempt(this.failures, {
      probe: () => probe(signal),
      sleep,
      random: Math.random,
      cancelled: () => signal.aborted,
    });
    if (signal.aborted) return;
    this.failures = next.failures;
    this.connect(next.ms);
  }

  /** The network or the page's visibility has changed, so the link may have died or come back. */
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
    if (message.type === "changes" && message.room) this.followStep(Number(message.room.now));
    if (message.type === "room") {
      this.followStep(message.now);
      this.openedSinceAsked = true;
      this.status.value = "open";
      this.ping();
    }
    this.heardAt = this.now();
    this.receive(message, first);
  }

  /** A player can be renamed, signed out, deleted or banned while their page is open. */
  private takeRefusal(refusal: Problem): void {
    this.refusal = Refusal.from(refusal);
    const forgotten = refusal.code === "unknown_player" && this.wasEverOpen;
    if (forgotten || ACCOUNT_CHANGES.includes(refusal.code)) recheckSession();
  }

  /** A delayed message looks like a changed clock, so a ping checks the new offset. */
  private followStep(serverNow: number): void {
    if (this.wasEverOpen && Math.abs(serverNow - this.now()) <= CLOCK_STEP_MS) return;
    this.clockOffset = serverNow - Date.now();
    this.ping();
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
