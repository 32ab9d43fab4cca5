import { useEffect, useState } from "preact/hooks";
import type { RoomConnection } from "../net/room";
import { timeIsUp } from "./offline";

/** Whether the clock has run out, which the page must notice even if the server can't say so. */
export function useTimeUp({ clock: { value: clock }, socket }: RoomConnection): boolean {
  const [checks, setChecks] = useState(0);
  const left = (clock?.ends_at ?? 0) - socket.now();
  useEffect(() => {
    const timer = left > 0 ? setTimeout(setChecks, left, checks + 1) : undefined;
    return () => clearTimeout(timer);
  }, [clock, checks]);
  return !!clock && timeIsUp(clock, socket.now());
}
