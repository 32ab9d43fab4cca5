// Who the visitor is. Nobody becomes a player just by looking.

import { signal } from "@preact/signals";
import { deviceName } from "../profile/device";
import type { NewRoom, Player, RoomCodes, Session } from "../wire";
import { Refusal, request } from "./api";

/** Null for a stranger, and until the session has loaded. */
export const player = signal<Player | null>(null);
export const baseUrl = signal(location.origin);

export type Lockout = "banned" | "signed_out" | "deleted";
/** Why this browser can't go on as the player it was. Only a fresh page clears it. */
export const lockout = signal<Lockout | null>(null);

/** Callers share one run of the task, until it fails. */
function shared<T>(task: () => Promise<T>): () => Promise<T> {
  let running: Promise<T> | undefined;
  return () => {
    running ??= task().catch((error) => {
      running = undefined;
      throw error;
    });
    return running;
  };
}

async function refresh(): Promise<void> {
  const session = await request<Session>("GET", "/session").catch((refusal: Refusal) => {
    if (refusal.code === "banned") lockout.value = "banned";
    throw refusal;
  });
  if (player.peek() && !session.player) lockout.value ??= "signed_out";
  player.value = session.player;
  baseUrl.value = session.base_url ?? location.origin;
}

export const loadSession = shared(refresh);
loadSession().catch(() => {}); // Whatever needs the session asks again, and shows the failure.

/** For when the server hints that the player's account has changed. */
export const recheckSession = (): Promise<void> => refresh().catch(() => {});

/** The player, who is made a guest first if need be. */
export const ensurePlayer = shared(async (): Promise<void> => {
  // Another tab may have made a guest since this one loaded, and a second would replace it.
  if (!player.peek()) await refresh();
  if (player.peek()) return;
  const { id, name, bot } = await request<Player>("POST", "/players", { device: deviceName() });
  player.value = { id, name, bot };
});

/** A request that needs a player. */
export async function asPlayer<Answer>(...call: Parameters<typeof request>): Promise<Answer> {
  await ensurePlayer();
  return request<Answer>(...call).catch(async (refusal: Refusal) => {
    if (!["unknown_player", "banned"].includes(refusal.code)) throw refusal;
    await recheckSession();
    throw new Refusal(refusal.code, "This browser is not signed in.");
  });
}

export async function rename(name: string): Promise<void> {
  player.value = await asPlayer<Player>("PATCH", "/players/me", { name });
}

export const createRoom = (options: Partial<NewRoom> = {}): Promise<RoomCodes> =>
  asPlayer("POST", "/rooms", options);

/** A link for other people, who may reach the server by another address than this page did. */
export const linkTo = (path: string): string => baseUrl.value + path;
