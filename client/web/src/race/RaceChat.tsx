import { t } from "@lingui/core/macro";
import { useEffect, useState } from "preact/hooks";
import { fullName } from "../language/names";
import type { RoomConnection } from "../net/room";
import { Chat } from "../parts/chat/Chat";
import { Dialog } from "../widgets/Dialog";
import { IconButton } from "../widgets/Icon";

const BUBBLE_MS = 3000;

/**
 * The chat on a small screen: a button, and a glimpse of each new line.
 * It stays open after a typed line, or the next line's letters would play moves.
 */
export function RaceChat({ connection }: { connection: RoomConnection }) {
  const line = connection.chat.value.at(-1);
  const [open, setOpen] = useState(false);
  const [glimpsed, setGlimpsed] = useState(line?.id);
  const [read, setRead] = useState(line?.id);
  useEffect(() => {
    if (open) setRead(line?.id);
    const timer = setTimeout(setGlimpsed, BUBBLE_MS, line?.id);
    return () => clearTimeout(timer);
  }, [line?.id, open]);
  const unread = !!line && line.id !== read && line.player !== connection.room.value?.you;
  const close = () => setOpen(false);
  return (
    <span class="race-chat" data-unread={unread}>
      <IconButton
        icon="chat"
        label={unread ? t`Chat, with new lines` : t`Chat`}
        onClick={() => setOpen(true)}
      />
      {line && line.id !== glimpsed && !open && (
        <span key={line.id} class="chat-bubble" aria-hidden="true">
          <bdi class="chat-name">{fullName(line)}</bdi> <bdi translate>{line.text}</bdi>
        </span>
      )}
      {open && (
        <Dialog title={t`Chat`} onClose={close}>
          <Chat connection={connection} onReacted={close} />
        </Dialog>
      )}
    </span>
  );
}
