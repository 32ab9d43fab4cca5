import { readShared, writeShared } from "../../browser/storage";
import { asPlayer, loadSession, player } from "../../net/session";
import type { GroupSummary } from "../../wire";

/** A stranger has none, and is not made a player for asking. */
export async function ownGroups(): Promise<readonly GroupSummary[]> {
  await loadSession();
  return player.peek() ? (await asPlayer("GET", "/api/groups")).groups : [];
}

const LEADERBOARD = "canfield.leaderboard";

/** Whose leaderboard the daily's page shows first. */
export const lastLeaderboard = () => readShared(LEADERBOARD);
export const rememberLeaderboard = (whose: string): void => writeShared(LEADERBOARD, whose);

const HOME = "canfield.homeGroup";

/** The group that the home page shows. */
export const lastHomeGroup = () => readShared(HOME) ?? undefined;
export const rememberHomeGroup = (id: string | null): void => writeShared(HOME, id);
