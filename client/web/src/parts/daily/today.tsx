import { timeLeft } from "../../language/days";
import { request } from "../../net/api";
import { type Answered, useAnswer } from "../../net/useAnswer";
import { type ServerClock, serverClock, useNow } from "../../widgets/time";
import type { Day, Today } from "../../wire";

/** Nothing announces that another device has begun an attempt, or that it has ended. */
const IDLE_MS = 30_000;
const RUNNING_MS = 5000;

export type TimedToday = Today & { clock: ServerClock };

/** It follows the day's end, and an attempt that another tab or device makes meanwhile. */
export function useToday(): Answered<TimedToday> {
  return useAnswer(
    async () => {
      const today = await request<Today>("GET", "/daily");
      return { ...today, clock: serverClock(today.now) };
    },
    [],
    (today) => Math.min(today.ends_at - today.now, inPlay(today) ? RUNNING_MS : IDLE_MS),
  );
}

/** The day on which the visitor's clock is running, if any. */
export const inPlay = (today: Today): Day | null =>
  today.running_late ?? (today.running ? today : null);

/** Any day. It follows the visitor's attempt, and the opening of the deal. */
export function useDay(id: string, today: TimedToday | undefined): Answered<Day> {
  return useAnswer(
    () => request<Day>("GET", `/daily/${id}`),
    [id, today?.day, today && inPlay(today)?.day],
    ({ seed, opens_at }) =>
      seed || !today ? null : Math.min(opens_at - today.clock.now(), IDLE_MS),
  );
}

export function UntilTomorrow({ today }: { today: TimedToday }) {
  return <span role="timer">{timeLeft(today.ends_at - useNow(today.clock, 500))}</span>;
}
