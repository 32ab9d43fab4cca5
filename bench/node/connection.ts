// A socket that pings and reconnects by the browser's rules, as client/web/src/net/socket.ts does.
import { setTimeout as sleep } from "node:timers/promises";
import WebSocket from "ws";
import {
  attemptMs,
  isServersAnswer,
  PONG_MS,
  PROBE_MS,
  PROBE_PATH,
  untilNextAttempt,
} from "../../client/web/src/net/reconnection";
import type { Heard } from "../../client/web/src/net/socket";
import { count } from "./findings";
import { call } from "./http";

const FIRST_FINAL_CLOSE_CODE = 4000;

/** Every connection that is wanted, whether or not it is open. */
export const connections = new Set<Connection>();

export class Connection {
  /** When the present socket brought its first message, or null while there is no such socket. */
  openedAt: number | null = null;

  private socket: WebSocket | null = null;
  private wasEverOpen = false;
  private failures = 0;
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly server: string,
    private readonly path: string,
    private readonly token: string,
    private readonly quietMs: number,
    private readonly receive: (message: Heard, first: boolean) => void = () => {},
  ) {
    connections.add(this);
    this.connect();
  }

  /** The message is dropped if the connection is not open. */
  send(message: object): void {
    if (this.openedAt !== null) this.socket?.send(JSON.stringify(message));
  }

  close(): void {
    connections.delete(this);
    this.abandon();
  }

  private connect(): void {
    const url = new URL(this.path, this.server.replace("http", "ws"));
    if (this.wasEverOpen) url.searchParams.set("reconnecting", "true");
    const socket = new WebSocket(url, { headers: { Authorization: `Bearer ${this.token}` } });
    socket.on("error", () => {}); // A close event follows.
    socket.on("message", (frame) => socket === this.socket && this.hear(JSON.parse(`${frame}`)));
    socket.on("close", (code, reason) => {
      if (socket !== this.socket) return;
      if (code >= FIRST_FINAL_CLOSE_CODE) throw new Error(`Closed for good: ${code} ${reason}`);
      this.retry();
    });
    this.socket = socket;
    this.giveUpAfter(attemptMs(this.failures), "attempts_abandoned");
  }

  private abandon(): void {
    clearTimeout(this.timer);
    this.socket?.close();
    this.socket = this.openedAt = null;
  }

  private async retry(): Promise<void> {
    this.failures = this.openedAt === null ? this.failures + 1 : 0;
    this.abandon();
    const cancelled = () => !connections.has(this);
    const probe = () => this.probe();
    await untilNextAttempt(this.failures, { probe, sleep, random: Math.random, cancelled });
    if (!cancelled()) this.connect();
  }

  private probe(): Promise<boolean> {
    return call("HEAD", this.server + PROBE_PATH, { signal: AbortSignal.timeout(PROBE_MS) }).then(
      ({ status, type }) => isServersAnswer(status, type),
      () => false,
    );
  }

  private hear(message: Heard): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.ping(), this.quietMs);
    const isWholeState = message.type === "room" || message.type === "leaderboard";
    const first = isWholeState && this.openedAt === null;
    if (first) {
      // A browser that is back loads the home page, to see whether the server was upgraded.
      if (this.wasEverOpen) call("GET", `${this.server}/`).catch(() => {});
      this.openedAt = performance.now();
      this.wasEverOpen = true;
    }
    if (message.type === "room") this.ping();
    this.receive(message, first);
  }

  private ping(): void {
    this.send({ type: "ping" });
    this.giveUpAfter(PONG_MS, "pings_unanswered");
  }

  private giveUpAfter(ms: number, reason: string): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      count(reason);
      this.retry();
    }, ms);
  }
}
