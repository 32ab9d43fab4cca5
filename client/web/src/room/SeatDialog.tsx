import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { fullName } from "../language/names";
import type { Seated } from "../net/seated";
import { Ask } from "../widgets/Ask";
import { Switch } from "../widgets/Choices";
import { Dialog } from "../widgets/Dialog";
import type { Seat } from "../wire";

/** What can be done about another person in the room. */
export function SeatDialog({
  connection,
  lobby,
  seat,
  onClose,
}: Seated & { seat: Seat; onClose: () => void }) {
  const [asking, setAsking] = useState<"hand_over" | "remove" | null>(null);
  const { player } = seat;
  const name = fullName(seat);
  const host = connection.isHost.value;
  async function confirm(): Promise<void> {
    if (asking && (await connection.send({ type: asking, player }))) onClose();
  }
  const answers = { onYes: confirm, onClose: () => setAsking(null) };
  return (
    <>
      <Dialog title={name} onClose={onClose}>
        <Silence connection={connection} lobby={lobby} player={player} />
        {host && seat.presence !== "away" && !seat.program && (
          <button type="button" class="button" onClick={() => setAsking("hand_over")}>
            {t`Make them the host`}
          </button>
        )}
        {host && seat.removable && (
          <button type="button" class="button danger" onClick={() => setAsking("remove")}>
            {t`Remove from the room for good`}
          </button>
        )}
      </Dialog>
      {asking === "hand_over" && (
        <Ask
          title={t`Make ${name} the host?`}
          yes={t({ message: "Hand over", comment: "Button: make another player the host." })}
          {...answers}
        >
          {t`They get the host's controls, and you keep your seat.`}
        </Ask>
      )}
      {asking === "remove" && (
        <Ask title={t`Remove ${name}?`} yes={t`Remove`} look="danger" {...answers}>
          {t`They can't come back to this room.`}
        </Ask>
      )}
    </>
  );
}

/** The host mutes someone for everybody. Where there is no host, each does so for themselves. */
function Silence({ connection, lobby, player }: Omit<Seated, "room"> & { player: string }) {
  return connection.isHost.value ? (
    <Switch
      label={t({ message: "Muted", comment: "A player who may not write in the chat." })}
      note={t`They can read the chat, but not write in it.`}
      on={lobby.muted.includes(player)}
      onChange={(muted) => connection.send({ type: "mute", player, muted })}
    />
  ) : (
    <Switch
      label={t`Hide their chat`}
      note={t`Only for you. They are not told.`}
      on={connection.ignored.value.includes(player)}
      onChange={(hidden) => connection.ignore(player, hidden)}
    />
  );
}
