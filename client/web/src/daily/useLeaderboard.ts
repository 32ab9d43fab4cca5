import { useEffect, useMemo, useState } from "preact/hooks";
import { request } from "../net/api";
import { Socket } from "../net/socket";
import { type Answered, useAnswer } from "../net/useAnswer";
import type { Leaderboard } from "../wire";

const QUIET_MS = 15_000;

export type Span = "day" | "week";

interface Query {
  day: string;
  /** The day is today. */
  live: boolean;
  group?: string;
  span: Span;
  offset: number;
}

/** The socket brings today's first page. Any other page is fetched again when that one changes. */
export function useLeaderboard(query: Query): Answered<Leaderboard> & { following: boolean } {
  const { day, live, group, span, offset } = query;
  const [pushed, setPushed] = useState<Leaderboard | null>(null);
  const socket = useMemo(() => {
    const path = group ? `/ws/daily?group=${group}` : "/ws/daily";
    return new Socket(path, QUIET_MS, (heard) => heard.type === "leaderboard" && setPushed(heard));
  }, [group]);
  useEffect(() => {
    if (live) socket.open();
    return () => {
      socket.close();
      setPushed(null);
    };
  }, [socket, live]);

  const onSocket = span === "day" && offset === 0;
  const search = new URLSearchParams({ span, offset: String(offset), ...(group && { group }) });
  const path = `/daily/${day}/leaderboard?${search}`;
  const fetched = useAnswer(() => request<Leaderboard>("GET", path), [path, onSocket || pushed]);
  const current = onSocket && pushed?.first_day === day ? { answer: pushed } : fetched;
  return { ...current, following: socket.status.value === "open" };
}
