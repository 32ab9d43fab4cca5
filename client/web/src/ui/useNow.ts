import { useEffect, useState } from "preact/hooks";
import type { Socket } from "../net/socket";

/** The server's time. The component renders again every `everyMs`, so keep it small. */
export function useNow(socket: Socket, everyMs = 200): number {
  const [, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
  return socket.now();
}
