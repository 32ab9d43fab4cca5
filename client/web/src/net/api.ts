// Requests to the HTTP API. Tabs share their cookies, so each request names the player it means.
import { signal } from "@preact/signals";
import type { Player, Problem, paths } from "../wire";
import { inWords } from "./refusals";

const NO_CONTENT = 204;
/** The server drops a connection after 30 seconds, so no answer can come later than this. */
const PATIENCE_MS = 35_000;
const ABOUT_THE_PLAYER = ["wrong_player", "banned", "admins_only"];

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

export type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
type Operation<M extends Method, R extends keyof paths> = NonNullable<paths[R][Lowercase<M>]>;

/** The routes that take this method, written as in the server's OpenAPI description. */
export type Route<M extends Method> = {
  [R in keyof paths]: [Operation<M, R>] extends [never] ? never : R;
}[keyof paths];

type Json<T> = T extends { content: { "application/json": infer Value } } ? Value : never;
type Body<O> = O extends { requestBody: infer B }
  ? { body: Json<B> }
  : { body?: Json<O["requestBody" & keyof O]> };
type Given<O> = O extends { parameters: infer P }
  ? Pick<P, ("path" | "query") & keyof P> & Body<O>
  : never;

/** A route's `path` values, `query` and `body`. They can be left out if it requires none. */
export type Input<M extends Method, R extends Route<M>> =
  object extends Given<Operation<M, R>> ? [Given<Operation<M, R>>?] : [Given<Operation<M, R>>];

export type Answer<M extends Method, R extends Route<M>> =
  Operation<M, R> extends { responses: infer All } ? Json<All[(200 | 201) & keyof All]> : never;

interface AnyInput {
  path?: object;
  query?: object;
  body?: object;
}

/** Fills in a route's values. A query's value that is null or undefined is left out. */
function addressOf(route: string, { path = {}, query = {} }: AnyInput): string {
  const values = new Map(Object.entries(path));
  const search = String(new URLSearchParams(Object.entries(query).filter(([, v]) => v != null)));
  return route.replace(/{(\w+)}/g, (_, name) => values.get(name)) + (search && `?${search}`);
}

/** It rejects with a `Refusal`, and with nothing else. */
export async function request<M extends Method, R extends Route<M>>(
  method: M,
  route: R,
  ...[given]: Input<M, R>
): Promise<Answer<M, R>> {
  const input = (given ?? {}) as AnyInput;
  const { body } = input;
  const headers = {
    ...(body && { "Content-Type": "application/json" }),
    ...(sessionLoaded.peek() && { "Canfield-Player": player.peek()?.id ?? "nobody" }),
  };
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  let problem: Problem;
  try {
    const options = { method, headers, body: JSON.stringify(body), signal: patience.signal };
    const response = await fetch(addressOf(route, input), options);
    if (response.status === NO_CONTENT) return undefined as never;
    if (response.ok) return await response.json();
    problem = await response.json();
  } catch {
    problem = new Refusal("unreachable");
  } finally {
    clearTimeout(timer);
  }
  const askedWho = method === "GET" && route === "/api/session";
  if (ABOUT_THE_PLAYER.includes(problem.code) && !askedWho) outdated.value = problem;
  throw Refusal.from(problem);
}

/** For `.catch`: lets these refusals pass, as when a first try worked but its answer was lost. */
export const ignoring =
  (...codes: string[]) =>
  (refusal: Refusal): void => {
    if (!codes.includes(refusal.code)) throw refusal;
  };
