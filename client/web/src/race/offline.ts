// What a racer whose connection is down can count on. No I/O here.
import { t } from "@lingui/core/macro";
import { clockTime } from "../language/format";
import type { Clock, Standing } from "../wire";

/** How long the server waits for a racer whose connection has dropped. */
const DROPPED_IDLE_MS = 180_000;

/** The round's end can still be put off by a move, unless it is the limit or follows a win. */
export const timeIsUp = ({ ends_at, reason }: Clock, now: number): boolean =>
  reason !== "idle" && ends_at !== null && now >= ends_at;

/**
 * `heardAt` is when the server was last heard from, and `clock` and `rivals` are as of then.
 * `hosted` means that somebody else may be the host, and so may end the round.
 */
export function offlineAdvice(
  clock: Clock,
  rivals: readonly Standing[],
  heardAt: number,
  now: number,
  { yetToStart = false, hosted = false } = {},
): string {
  if (clock.ends_at === null) return t`Play on: your moves are kept.`;
  if (timeIsUp(clock, now)) return t`Moves that had not arrived by 0:00 don't count.`;
  if (yetToStart && clock.first_move_by && clock.first_move_by <= clock.ends_at) {
    const left = clock.first_move_by - now;
    const time = clockTime(left);
    return left > 0
      ? t`Your first move must arrive within ${time}.`
      : t`If no move arrived in the first minute, you sit this round out.`;
  }
  const people = rivals.filter(({ kind, program }) => kind === "person" && !program);
  const safeUntil = Math.min(clock.ends_at, people.length ? heardAt + DROPPED_IDLE_MS : Infinity);
  if (now >= safeUntil) return t`The round may have closed. If it hasn't, your moves will count.`;
  const mayWin = clock.reason !== "win" && people.some(({ state }) => state === "racing");
  const mayEnd = hosted && clock.reason !== "host";
  const time = clockTime(safeUntil - now);
  if (mayEnd) return t`Moves count if you are back within ${time}, unless the round ends early.`;
  if (mayWin) return t`Moves count if you are back within ${time}, unless a rival wins.`;
  return t`Moves count if you are back within ${time}.`;
}
