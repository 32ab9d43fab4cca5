// Who the visitor is. Nobody becomes a player just by looking.
// Only the server knows whom this browser's cookie stands for, so the page asks it again whenever
// that may have changed.

import { batch, signal } from "@preact/signals";
import { deviceName } from "../profile/device";
import type { NewRoom, Player, RoomCodes, Session } from "../wire";
import { ignoring, outdated, player, Refusal, request, sessionLoaded } from "./api";
import { followShared, readShared, writeShared } from "./tabs";

export { player };
export const baseUrl = signal(location.origin);

export type Lockout = "banned" | "signed_out" | "deleted" | "no_cookies";
/** Why this browser can't play. It clears when the browser has a player again. */
export const lockout = signal<Lockout | null>(null);

/** Counts the times that the browser's player became someone whom this page didn't ask for. */
export const switches = signal(0);

/** A tab stores what it has just done here, which makes the others ask the server again. */
const NEWS = "canfield.session";
type News = "changed" | "deleted";

const tellTabs = (news: News): void => writeShared(NEWS, `${news} ${Math.random()}`);

/** What this page is doing to the session just now, so that the outcome is no surprise to it. */
let doing: "arriving" | "deleting" | null = null;
/** Questions to the server are numbered, because a late answer must not undo a newer one. */
let asked = 0;
let answered = 0;

async function refresh(): Promise<void> {
  const question = ++asked;
  const session = await request<Session>("GET", "/session").catch((refusal: Refusal) => {
    if (refusal.code === "banned") lockout.value = "banned";
    throw refusal;
  });
  if (question < answered) return;
  answered = question;
  batch(() => adopt(session));
}

function adopt({ player: now, base_url }: Session): void {
  const before = player.peek();
  if (now) {
    const switched = sessionLoaded.peek() && now.id !== before?.id && doing !== "arriving";
    if (switched) switches.value += 1;
    lockout.value = null;
  } else if (before) {
    const deleted = doing === "deleting" || readShared(NEWS)?.startsWith("deleted");
    lockout.value = deleted ? "deleted" : "signed_out";
  }
  if (now?.id !== before?.id || now?.name !== before?.name) player.value = now;
  baseUrl.value = base_url ?? location.origin;
  sessionLoaded.value = true;
}

/** Callers share a run of the task that is under way. */
function shared(task: () => Promise<void>): () => Promise<void> {
  let running: Promise<void> | undefined;
  return () =>
    (running ??= task().finally(() => {
      running = undefined;
    }));
}

export const loadSession = shared(async () => {
  if (!sessionLoaded.peek()) await refresh();
});
loadSession().catch(() => {}); // Whatever needs the session asks again, and shows the failure.

/** For when there is a hint that the player's account has changed. */
export const recheckSession = (): Promise<void> => refresh().catch(() => {});

followShared(NEWS, recheckSession);
outdated.subscribe((problem) => problem && recheckSession());
addEventListener("online", recheckSession);
// Nothing announces what another device did, or that the cookies were cleared.
document.addEventListener("visibilitychange", () => document.hidden || recheckSession());

/** Makes a request that sets the cookie, then checks that the browser has kept it. */
async function arrive(path: "/players" | "/session", body?: object): Promise<void> {
  await request("POST", path, { ...body, device: deviceName() });
  tellTabs("changed");
  doing = "arriving";
  try {
    await refresh();
  } finally {
    doing = null;
  }
  if (player.peek()) return;
  lockout.value = "no_cookies";
  throw new Refusal("no_cookies", "Playing needs a cookie. Allow cookies for this site.");
}

/** The player, who is made a guest first if need be. */
export const ensurePlayer = shared(async () => {
  await loadSession();
  if (player.peek()) return;
  // The server makes no guest if another tab has found a player in the meantime.
  await arrive("/players").catch(ignoring("wrong_player"));
  if (!player.peek()) await refresh();
});

/** `secret` is a link code or a recovery key. */
export const signIn = (secret: string): Promise<void> => arrive("/session", { secret });

/** A request that needs a player. */
export async function asPlayer<Answer>(...call: Parameters<typeof request>): Promise<Answer> {
  if (!player.peek()) await ensurePlayer();
  return request<Answer>(...call);
}

export async function rename(name: string): Promise<void> {
  if (!player.peek()) {
    // This name is for a new guest. It must not go to a player who turns up instead.
    await loadSession();
    if (player.peek()) throw new Refusal("wrong_player", "This browser already has a player.");
    await arrive("/players");
  }
  await changing(async () => {
    player.value = await request<Player>("PATCH", "/players/me", { name });
    answered = ++asked;
  });
}

export const signOut = (deviceId: string): Promise<void> =>
  changing(() =>
    request("DELETE", `/players/me/devices/${deviceId}`).catch(ignoring("no_such_device")),
  );

export async function deletePlayer(): Promise<void> {
  doing = "deleting";
  await changing(async () => {
    await request("DELETE", "/players/me");
    answered = ++asked;
    lockout.value = "deleted";
  }).finally(() => {
    doing = null;
  });
}

/** A change may have been made even if its answer is lost, so every tab asks what came of it. */
async function changing(change: () => Promise<unknown>): Promise<void> {
  try {
    await change();
  } finally {
    await recheckSession();
    tellTabs(lockout.peek() === "deleted" ? "deleted" : "changed");
  }
}

export const createRoom = (options: Partial<NewRoom> = {}): Promise<RoomCodes> =>
  asPlayer("POST", "/rooms", options);

/** A link for other people, who may reach the server by another address than this page did. */
export const linkTo = (path: string): string => baseUrl.value + path;
