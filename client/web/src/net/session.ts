// Who the visitor is. A player is made only when the visitor does something that needs one.
// Only the server knows whom this browser's cookie stands for, so the page asks it again whenever
// that may have changed.

import { batch, computed, signal } from "@preact/signals";
import { deviceName } from "../browser/device";
import { address } from "../browser/router";
import { followShared, readShared, writeShared } from "../browser/storage";
import { until } from "../browser/until";
import type { NewRoom, Options, Problem, RoomCodes, Session } from "../wire";
import {
  type Answer,
  type Input,
  ignoring,
  type Method,
  outdated,
  player,
  Refusal,
  type Route,
  request,
  sessionLoaded,
} from "./api";
import { guestName, noteMadeUpName, noteNameAsked } from "./guestName";

export { player };

const baseUrl = signal(location.origin);

/** The player's options, as the server last gave them. */
export const storedOptions = signal<Options | null>(null);

export const isAdmin = signal(false);

export type Lockout = "banned" | "signed_out" | "deleted" | "no_cookies";
/** Why this browser can't play. It clears when the browser has a player again. */
export const lockout = signal<Lockout | null>(null);

/** Counts the times that the browser's player became someone whom this page didn't ask for. */
export const switches = signal(0);

/** A private server's refusal to make a guest. It is set while the passphrase is asked for. */
export const notAdmitted = signal<Problem | null>(null);

/** Holds the id of the guest that this browser made, until that guest has a result. */
const NEW_GUEST = "canfield.newGuest";
const newGuest = signal(readShared(NEW_GUEST));
followShared(NEW_GUEST, () => {
  newGuest.value = readShared(NEW_GUEST);
});
/** The player was made here and has no result yet, so they may really be somebody who is back. */
export const isNewGuest = computed(() => !!player.value && player.value.id === newGuest.value);

function noteNewGuest(id: string | null): void {
  newGuest.value = id;
  writeShared(NEW_GUEST, id);
}

/** A guest who has a result is no longer offered "Played here before?". */
export const noteFirstResult = (): void => noteNewGuest(null);

/** A tab stores what it has just done here, which makes the others ask the server again. */
const NEWS = "canfield.session";
type News = "changed" | "deleted";

const tellTabs = (news: News): void => writeShared(NEWS, `${news} ${Math.random()}`);

/** The change that this page is making, so that it isn't taken for another tab's doing. */
let doing: "arriving" | "deleting" | null = null;
/** Questions to the server are numbered, because a late answer must not undo a newer one. */
let asked = 0;
let answered = 0;

async function refresh(): Promise<void> {
  const question = ++asked;
  const session = await request("GET", "/api/session").catch((refusal: Refusal) => {
    if (refusal.code === "banned") lockout.value = "banned";
    throw refusal;
  });
  if (question < answered) return;
  answered = question;
  batch(() => adopt(session));
}

function adopt({ player: now, base_url, options, admin }: Session): void {
  const before = player.peek();
  if (now) {
    const switched = sessionLoaded.peek() && now.id !== before?.id && doing !== "arriving";
    if (switched) switches.value += 1;
    lockout.value = null;
  } else if (before) {
    const deleted = doing === "deleting" || readShared(NEWS)?.startsWith("deleted");
    lockout.value = deleted ? "deleted" : "signed_out";
  }
  if (JSON.stringify(now) !== JSON.stringify(before)) player.value = now;
  storedOptions.value = options;
  isAdmin.value = !!admin;
  baseUrl.value = base_url ?? location.origin;
  sessionLoaded.value = true;
}

/** Wraps a task so that a call made while it is running waits for that run. */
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

/** After a request that set the cookie, checks that the browser has kept it. */
async function confirmCookie(): Promise<void> {
  tellTabs("changed");
  doing = "arriving";
  try {
    await refresh();
  } finally {
    doing = null;
  }
  if (player.peek()) return;
  lockout.value = "no_cookies";
  throw new Refusal("no_cookies");
}

/** The address of a room or of a group's invitation lets its holder into a private server. */
const INVITATION = /^\/(?:r|join)\/([^/?]+)/;

async function makeGuest(passphrase?: string): Promise<void> {
  const invitation = passphrase ? undefined : INVITATION.exec(address.peek())?.[1];
  const body = { passphrase, invitation, name: guestName(), device: deviceName() };
  const { id, name } = await request("POST", "/api/players", { body });
  noteNewGuest(id);
  noteMadeUpName(id, name);
  await confirmCookie();
}

/** Makes a guest. If a private server refuses, it waits until the visitor is let in or gives up. */
async function makeGuestOnceAdmitted(): Promise<void> {
  try {
    await makeGuest();
  } catch (error) {
    const refusal = error as Refusal;
    if (refusal.code !== "not_admitted") throw refusal;
    notAdmitted.value = refusal;
    await until(() => !!player.value || !notAdmitted.value);
    notAdmitted.value = null;
    if (!player.peek()) throw refusal;
  }
}

/** The server makes no guest if another tab has found a player in the meantime. */
async function unlessTabHasPlayer(making: Promise<void>): Promise<void> {
  await making.catch(ignoring("wrong_player"));
  if (!player.peek()) await refresh();
}

/** The player, who is made a guest first if need be. */
export const ensurePlayer = shared(async () => {
  await loadSession();
  if (!player.peek()) await unlessTabHasPlayer(makeGuestOnceAdmitted());
});

/** Becomes a guest of a private server. */
export const enterPassphrase = (passphrase: string): Promise<void> =>
  unlessTabHasPlayer(makeGuest(passphrase));

/**
 * `secret` is a link code or a recovery key. With `bring_along`, this browser's player is merged
 * into its player. `onAccepted` is called before the page changes its player.
 */
export async function signIn(
  secret: string,
  bring_along: boolean,
  onAccepted?: () => void,
): Promise<void> {
  await request("POST", "/api/session", { body: { secret, bring_along, device: deviceName() } });
  onAccepted?.();
  await confirmCookie();
}

/** A request that needs a player. */
export async function asPlayer<M extends Method, R extends Route<M>>(
  method: M,
  route: R,
  ...input: Input<M, R>
): Promise<Answer<M, R>> {
  if (!player.peek()) await ensurePlayer();
  return request(method, route, ...input);
}

export async function rename(name: string): Promise<void> {
  if (!player.peek()) {
    // This name is for a new guest. It must not go to a player who turns up instead.
    await loadSession();
    if (player.peek()) throw new Refusal("has_player");
    await makeGuestOnceAdmitted();
  }
  await changing(async () => {
    player.value = await request("PATCH", "/api/players/me", { body: { name } });
    answered = ++asked;
    noteNameAsked();
  });
}

export const chooseEmoji = (emoji: string | null): Promise<void> =>
  changing(() => asPlayer("PUT", "/api/players/me/emoji", { body: { emoji } }));

export const signOut = (deviceId: string): Promise<void> =>
  changing(() =>
    request("DELETE", "/api/players/me/devices/{device_id}", {
      path: { device_id: deviceId },
    }).catch(ignoring("no_such_device")),
  );

export async function deletePlayer(): Promise<void> {
  doing = "deleting";
  await changing(async () => {
    await request("DELETE", "/api/players/me");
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
  asPlayer("POST", "/api/rooms", { body: options });

/** A link for other people, who may reach the server by another address than this page did. */
export const linkTo = (path: string): string => baseUrl.value + path;
