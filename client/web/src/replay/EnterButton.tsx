import { useState } from "preact/hooks";
import { roomPath } from "../room/code";
import { navigate } from "../router";
import { complain } from "../ui/toast";
import type { RoomCodes } from "../wire";

interface Props {
  label: string;
  look: string;
  /** Makes the room. */
  ask: () => Promise<RoomCodes>;
}

/** Opens a new room, and only one however often it is pressed. */
export function EnterButton({ label, look, ask }: Props) {
  const [asked, setAsked] = useState(false);
  function onClick(): void {
    setAsked(true);
    ask()
      .then(({ code }) => navigate(roomPath(code)), complain)
      .finally(() => setAsked(false));
  }
  return (
    <button type="button" class={`button ${look}`} disabled={asked} onClick={onClick}>
      {label}
    </button>
  );
}
