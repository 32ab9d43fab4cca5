import type { ComponentChildren } from "preact";
import { Chat } from "../ui/Chat";
import { Frame } from "../ui/Frame";
import { isSolo, leave, type Seated } from "./seated";

type Props = Seated & { title: string; wide?: boolean; children: ComponentChildren };

export function RoomFrame({ connection, room, title, wide, children }: Props) {
  const leaveButton = (
    <button type="button" class="button quiet" onClick={() => leave(connection)}>
      Leave
    </button>
  );
  return (
    <div onClickCapture={isSolo(room) ? undefined : openBeside}>
      <Frame title={title} wide={wide} actions={leaveButton}>
        {children}
      </Frame>
    </div>
  );
}

/** The rules or a replay open in another tab, so that this one can call you back for the next round. */
function openBeside({ target }: MouseEvent): void {
  const link = (target as Element).closest("a");
  if (link && link.pathname !== "/") link.target = "_blank";
}

export function ChatPanel({ connection }: Seated) {
  return (
    <div class="panel stack">
      <h2>Chat</h2>
      <Chat connection={connection} />
    </div>
  );
}
