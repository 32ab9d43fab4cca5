import { useState } from "preact/hooks";
import { roomPath } from "../../browser/paths";
import { navigate } from "../../browser/router";
import { complain } from "../../browser/toast";
import { noteOwnRoom } from "../../net/guestName";
import type { RoomCodes } from "../../wire";

type AskForRoom = () => Promise<RoomCodes>;
export type Enter = (ask: AskForRoom) => void;

/** Goes to a room that the player asked for, where they are seated with no question. */
export function enterRoom(code: string, { replace = false } = {}): void {
  noteOwnRoom(code);
  navigate(roomPath(code), { replace });
}

/** Goes to the room that `ask` gives, and asks for only one at a time. */
export function useEnter(): [enter: Enter, busy: boolean] {
  const [busy, setBusy] = useState(false);
  function enter(ask: AskForRoom): void {
    if (busy) return;
    setBusy(true);
    ask()
      .then(({ code }) => enterRoom(code), complain)
      .finally(() => setBusy(false));
  }
  return [enter, busy];
}

export function EnterButton({
  label,
  look = "gold large",
  ask,
}: {
  label: string;
  look?: string;
  ask: AskForRoom;
}) {
  const [enter, busy] = useEnter();
  return (
    <button type="button" class={`button ${look}`} disabled={busy} onClick={() => enter(ask)}>
      {label}
    </button>
  );
}
