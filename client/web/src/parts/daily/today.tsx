import { timeLeft } from "../../language/days";
import { request } from "../../net/api";
import { type Answered, useAnswer } from "../../net/useAnswer";
import { type ServerClock, serverClock, useNow } from "../../widgets/time";
import type { Day, Today } from "../../wire";

/** The page polls, because no message says when another device begins or ends an attempt. */
const IDLE_MS = 30_000;
const RUNNING_MS = 5000;

export type TimedToday = Today & { clock: ServerClock };

/** Today's daily. It is fetched again at the day's end, and to notice an attempt made elsewhere. */
export function useToday(): Answered<TimedToday> {
  return useAnswer(
    async () => {
      const today = await request("GET", "/api/daily");
      return { ...today, clock: serverClock(today.now) };
    },
    [],
    (today) => Math.min(today.ends_at - today.now, inPlay(today) ? RUNNING_MS : IDLE_MS),
  );
}

/** The day on which the visitor's clock is running, if any. */
export const inPlay = (today: Today): Day | null =>
  today.running_late ?? (today.running ? today : null);

/** Any day's daily. It is fetched again as the visitor's attempt goes on, and when the deal opens. */
export function useDay(id: string, today: TimedToday | undefined): Answered<Day> {
  return useAnswer(
    () => request("GET", "/api/daily/{day}", { path: { day: id } }),
    [id, today?.day, today && inPlay(today)?.day],
    ({ seed, opens_at }) =>
      seed || !today ? null : Math.min(opens_at - today.clock.now(), IDLE_MS),
  );
}

export function UntilTomorrow({ today }: { today: TimedToday }) {
  return <span role="timer">{timeLeft(today.ends_at - useNow(today.clock, 500))}</span>;
}
