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
