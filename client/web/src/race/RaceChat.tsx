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
  // Once the run is over, reactions float up instead.
  const racing = connection.standing.value?.state === "racing";
  const line = connection.chat.value.findLast(({ reaction }) => racing || !reaction);
  const latest = line?.id ?? 0;
  const [open, setOpen] = useState(false);
  const [glimpsed, setGlimpsed] = useState(latest);
  const [read, setRead] = useState(latest);
  useEffect(() => {
    if (open) setRead(latest);
    const timer = setTimeout(setGlimpsed, BUBBLE_MS, latest);
    return () => clearTimeout(timer);
  }, [latest, open]);
  const unread = latest > read && line?.player !== connection.room.value?.you;
  const close = () => setOpen(false);
  return (
    <span class="race-chat" data-unread={unread}>
      <IconButton
        icon="chat"
        label={unread ? t`Chat, with new lines` : t`Chat`}
        onClick={() => setOpen(true)}
      />
      {line && latest > glimpsed && !open && (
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
