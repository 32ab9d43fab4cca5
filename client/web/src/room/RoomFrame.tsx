import type { ComponentChildren } from "preact";
import { Chat } from "../ui/Chat";
import { Frame } from "../ui/Frame";
import { leave, type Seated } from "./seated";

type Props = Seated & { title: string; wide?: boolean; children: ComponentChildren };

export function RoomFrame({ connection, title, wide, children }: Props) {
  const leaveButton = (
    <button type="button" class="button quiet" onClick={() => leave(connection)}>
      Leave
    </button>
  );
  return (
    <Frame title={title} wide={wide} actions={leaveButton}>
      {children}
    </Frame>
  );
}

export function ChatPanel({ connection }: Seated) {
  return (
    <div class="panel stack">
      <h2>Chat</h2>
      <Chat connection={connection} />
    </div>
  );
}
