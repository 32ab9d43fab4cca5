import { Trans } from "@lingui/react/macro";
import { useEffect } from "preact/hooks";
import type { RoomConnection } from "../../net/room";
import { playSound } from "../../sound";
import { useNow } from "../../ui/useNow";
import { secondsLeft } from "../clock";

/** Tells a racer that the host is ending the round. */
export function HostWarning({ connection: { clock, socket } }: { connection: RoomConnection }) {
  const now = useNow(socket, 250);
  useEffect(() => playSound("lastMinute"), []);
  const seconds = secondsLeft(clock.value?.ends_at ?? now, now);
  return (
    <Trans comment="A screen reader skips the tagged part.">
      The host is ending the round<span aria-hidden="true"> in {seconds}&nbsp;s</span>.
    </Trans>
  );
}
