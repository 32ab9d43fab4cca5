import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { roomPath } from "../browser/paths";
import { isSolo, leave, type Seated } from "../net/seated";
import { Frame } from "../parts/frame/Frame";
import { ChatAppNotice, ElsewhereButton } from "../parts/player/Elsewhere";

type Props = Seated & { title: string; wide?: boolean; children: ComponentChildren };

export function RoomFrame({ connection, room, lobby, title, wide, children }: Props) {
  const here = roomPath(connection.code);
  const heading = lobby.deadline ? t`Starting soon` : title;
  const leaveButton = (
    <button type="button" class="button quiet" onClick={() => leave(connection)}>
      {t({ message: "Leave", comment: "Button: leave the room." })}
    </button>
  );
  return (
    <div onClickCapture={isSolo(room) ? undefined : openBeside}>
      <Frame
        title={[heading, lobby.settings.name].filter(Boolean).join(" · ")}
        wide={wide}
        actions={leaveButton}
      >
        <ChatAppNotice to={here} />
        {children}
        <ElsewhereButton to={here} look="quiet small" />
      </Frame>
    </div>
  );
}

/** Links in a room open in another tab, so that this tab keeps the seat for the next round. */
function openBeside({ target }: MouseEvent): void {
  const link = (target as Element).closest("a");
  if (link && link.pathname !== "/") link.target = "_blank";
}
