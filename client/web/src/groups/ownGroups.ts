import { asPlayer, loadSession, player } from "../net/session";
import type { GroupList, GroupSummary } from "../wire";

/** A stranger has none, and is not made a player for asking. */
export async function ownGroups(): Promise<readonly GroupSummary[]> {
  await loadSession();
  return player.peek() ? (await asPlayer<GroupList>("GET", "/groups")).groups : [];
}
