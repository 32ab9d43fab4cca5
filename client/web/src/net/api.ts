// Requests to the HTTP API. Tabs share their cookies, so each request names the player it means.
import { signal } from "@preact/signals";
import type { Player, Problem } from "../wire";
import { inWords } from "./refusals";

const NO_CONTENT = 204;
/** The server drops a connection after 30 seconds, so no answer can come later than this. */
const PATIENCE_MS = 35_000;
const ABOUT_THE_PLAYER = ["wrong_player", "banned"];

/** A request that the server refused or never answered. Its message is in the reader's language. */
export class Refusal extends Error implements Problem {
  constructor(
    readonly code: string,
    readonly params: Problem["params"] = {},
    private readonly english = "",
  ) {
    super();
  }

  static from({ code, params, message }: Problem): Refusal {
    return new Refusal(code, params, message);
  }

  get message(): string {
    return inWords({ code: this.code, params: this.params, message: this.english });
  }
}

/** The player that the page shows. Null for a stranger, and until the session has loaded. */
export const player = signal<Player | null>(null);
export const sessionLoaded = signal(false);
/** The latest refusal which says that `player` is out of date. The session watches it. */
export const outdated = signal<Problem | null>(null);

/** `path` follows `/api`. It rejects with a `Refusal`, and with nothing else. */
export async function request<Answer>(
  method: "GET" | "POST" | "PATCH" | "DELETE",
  path: string,
  body?: object,
): Promise<Answer> {
  const headers = {
    ...(body && { "Content-Type": "application/json" }),
    ...(sessionLoaded.peek() && { "Canfield-Player": player.peek()?.id ?? "nobody" }),
  };
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  let problem: Problem;
  try {
    const options = { method, headers, body: JSON.stringify(body), signal: patience.signal };
    const response = await fetch(`/api${path}`, options);
    if (response.status === NO_CONTENT) return undefined as Answer;
    if (response.ok) return await response.json();
    problem = await response.json();
  } catch {
    problem = new Refusal("unreachable");
  } finally {
    clearTimeout(timer);
  }
  const askedWho = method === "GET" && path === "/session";
  if (ABOUT_THE_PLAYER.includes(problem.code) && !askedWho) outdated.value = problem;
  throw Refusal.from(problem);
}

/** For `.catch`: lets these refusals pass, as when a first try worked but its answer was lost. */
export const ignoring =
  (...codes: string[]) =>
  (refusal: Refusal): void => {
    if (!codes.includes(refusal.code)) throw refusal;
  };
