import { useEffect } from "preact/hooks";
import type { RoomConnection } from "../../net/room";
import { playSound } from "../../sound";
import { useNow } from "../../ui/useNow";
import { secondsLeft } from "../clock";

/** Tells a racer that the host is ending the round. */
export function HostWarning({ connection: { clock, socket } }: { connection: RoomConnection }) {
  const now = useNow(socket, 250);
  useEffect(() => playSound("lastMinute"), []);
  return (
    <>
      The host is ending the round
      <span aria-hidden="true"> in {secondsLeft(clock.value?.ends_at ?? now, now)}&nbsp;s</span>.
    </>
  );
}
