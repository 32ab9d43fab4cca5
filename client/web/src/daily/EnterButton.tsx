import { useState } from "preact/hooks";
import { asPlayer, createRoom } from "../net/session";
import { roomPath } from "../room/code";
import { navigate } from "../router";
import { complain } from "../ui/toast";
import type { RoomCodes } from "../wire";

/** Leads to the visitor's room for today, or with `practise`, to a practice of that past day. */
export function EnterButton({ label, practise }: { label: string; practise?: string }) {
  const [busy, setBusy] = useState(false);
  function enter(): void {
    setBusy(true);
    const room = practise
      ? createRoom({ practice: true, day: practise })
      : asPlayer<RoomCodes>("POST", "/daily/attempt");
    room.then(({ code }) => navigate(roomPath(code)), complain).finally(() => setBusy(false));
  }
  return (
    <button type="button" class="button gold large" disabled={busy} onClick={enter}>
      {label}
    </button>
  );
}
