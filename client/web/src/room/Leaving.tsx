import { plural, t } from "@lingui/core/macro";
import { navigate } from "../browser/router";
import { sentences } from "../language/format";
import type { RoomConnection } from "../net/room";
import { Dialog } from "../widgets/Dialog";
import { useAfter } from "../widgets/time";

const PATIENCE_MS = 700;

/** Shown if the server is slow to hear that the player is leaving. */
export function Leaving({ connection }: { connection: RoomConnection }) {
  const unsent = connection.own.unsent.value;
  const cards = connection.standing.value?.cards ?? 1;
  if (!useAfter(PATIENCE_MS)) return null;
  return (
    <Dialog title={t`Waiting for the connection`} onClose={() => connection.stay()}>
      <p>
        {sentences(
          unsent
            ? plural(unsent, {
                one: "The server has yet to confirm your last move.",
                other: "The server has yet to confirm your last # moves.",
              })
            : t`The server has yet to confirm that you have left.`,
          unsent > 0 &&
            t`So far it has confirmed only ${plural(cards, { one: "# card", other: "# cards" })}.`,
          t`This tab keeps trying, even from the home page.`,
          unsent > 0 && t`If you close it, open the room again before the round ends.`,
        )}
      </p>
      <div class="row spread">
        <button type="button" class="button" onClick={() => connection.stay()}>
          {unsent ? t({ message: "Stay", comment: "Button: stay in the room." }) : t`Try to stay`}
        </button>
        <button type="button" class="button primary" onClick={() => navigate("/")}>
          {t`Go home`}
        </button>
      </div>
    </Dialog>
  );
}
