// Hooks that redraw as time passes, and the figures that countdowns show.
import { useEffect, useState } from "preact/hooks";

export interface ServerClock {
  now(): number;
}

/** The server's clock, from a reading that has just arrived. */
export function serverClock(reading: number): ServerClock {
  const offset = reading - Date.now();
  return { now: () => Date.now() + offset };
}

/** The server's time. The component renders again every `everyMs`, so keep it small. */
export function useNow(clock: ServerClock, everyMs = 200): number {
  const [, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
  return clock.now();
}

/** Whether the component has been shown for this long. */
export function useAfter(ms: number): boolean {
  const [passed, setPassed] = useState(false);
  useEffect(() => {
    const timer = setTimeout(setPassed, ms, true);
    return () => clearTimeout(timer);
  }, []);
  return passed;
}

export const LAST_MINUTE_MS = 60_000;

/** Whole seconds until a moment. It stops at 1, since the server's message comes a little late. */
export const secondsLeft = (moment: number, now: number): number =>
  Math.max(1, Math.ceil((moment - now) / 1000));

/** The 3, 2 or 1 that is shown before the deal. */
export const secondsTo = (moment: number, now: number): number =>
  Math.min(3, secondsLeft(moment, now));
