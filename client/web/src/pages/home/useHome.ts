import { useEffect, useState } from "preact/hooks";
import { request } from "../../net/api";
import { loadSession, player } from "../../net/session";
import { useAnswer } from "../../net/useAnswer";
import { lastHomeGroup, rememberHomeGroup } from "../../parts/group/ownGroups";

/** The page polls, because no message says when a member enters a room, plays or reacts. */
const MEMBER_MS = 5000;
const OTHERS_MS = 30_000;

/** `expected` is true while a member's answer is awaited, so that they aren't shown the pitch. */
export function useHome() {
  const [wanted, choose] = useState(lastHomeGroup);
  const { answer: home, refusal } = useAnswer(
    async () => {
      await loadSession();
      return player.peek() && request("GET", "/api/home", { query: { group: wanted } });
    },
    [player.value?.id, wanted],
    (home) => home && (home.news ? MEMBER_MS : OTHERS_MS),
  );
  const shown = home === undefined ? undefined : (home?.news?.group ?? null);
  useEffect(() => {
    if (shown !== undefined) rememberHomeGroup(shown);
  }, [shown]);
  return { home, choose, expected: !!wanted && home === undefined && !refusal };
}
