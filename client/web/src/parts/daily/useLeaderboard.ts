import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { request } from "../../net/api";
import { type Heard, Socket } from "../../net/socket";
import { type Answered, useAnswer } from "../../net/useAnswer";
import type { Leaderboard } from "../../wire";

const QUIET_MS = 15_000;
/** Every open page hears of a change at once, so each waits a random part of this time to ask. */
const SPREAD_MS = 400;
const BETWEEN_REQUESTS_MS = 1000;

export type Span = "day" | "week" | "month" | "all";

interface Query {
  day: string;
  group?: string;
  span: Span;
  offset: number;
}

/** The socket brings today's first page. Any other is fetched again when it reports a change. */
export function useLeaderboard(query: Query): Answered<Leaderboard> & { following: boolean } {
  const { day, group, span, offset } = query;
  const { pushed, changes, following } = useDailySocket(group);
  const onSocket = span === "day" && offset === 0 && pushed?.first_day === day;
  const board = JSON.stringify([day, group, span, offset]);
  const fetchPage = () =>
    request("GET", "/api/daily/{day}/leaderboard", {
      path: { day },
      query: { span, offset, group },
    });
  const { answer, refusal } = useAnswer(
    async () => ({ board, page: onSocket ? pushed : await fetchPage() }),
    [board, onSocket ? pushed : changes],
  );
  // The previous board stays on screen while this one loads, but not if loading fails.
  const misleading = refusal && answer?.board !== board;
  return { answer: misleading ? undefined : answer?.page, refusal, following };
}

/** Today's first page, and a count that rises soon after any board may have changed. */
function useDailySocket(group: string | undefined) {
  const [pushed, setPushed] = useState<{ group?: string; page: Leaderboard }>();
  const [changed, setChanged] = useState(false);
  const [changes, setChanges] = useState(0);
  const nextRequestAt = useRef(0);
  const socket = useMemo(() => {
    function hear(message: Heard): void {
      if (message.type === "leaderboard") setPushed({ group, page: message });
      // A new connection begins with a page, and may have missed changes.
      if (message.type === "leaderboard" || message.type === "leaderboards_changed")
        setChanged(true);
    }
    return new Socket(group ? `/ws/daily?group=${group}` : "/ws/daily", QUIET_MS, hear);
  }, [group]);
  useEffect(() => {
    socket.open();
    return () => socket.close();
  }, [socket]);
  useEffect(() => {
    if (!changed) return;
    const wait = Math.max(Math.random() * SPREAD_MS, nextRequestAt.current - performance.now());
    const timer = setTimeout(() => {
      nextRequestAt.current = performance.now() + BETWEEN_REQUESTS_MS;
      setChanged(false);
      setChanges(changes + 1);
    }, wait);
    return () => clearTimeout(timer);
  }, [changed, changes]);

  const turnedAway = !!socket.farewell.value;
  return {
    pushed: pushed?.group === group && !turnedAway ? pushed?.page : undefined,
    changes: changes + Number(turnedAway),
    following: socket.status.value === "open",
  };
}
