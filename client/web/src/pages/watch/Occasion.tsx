import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import type { RoomConnection } from "../../net/room";
import { lazy } from "../../parts/frame/lazy";
import { MatchPanel } from "../../parts/match/MatchPanel";
import { termsOf } from "../../parts/match/words";
import { Dialog } from "../../widgets/Dialog";

const LineUp = lazy(async () => (await import("../../parts/match/LineUp")).LineUp);

/** The room's name, its match, its teams and its handicaps. A plain race has none of them. */
export function Occasion({ connection }: { connection: RoomConnection }) {
  const [open, setOpen] = useState(false);
  const [lobby, match] = [connection.lobby.value, connection.match.value];
  if (!lobby) return null;
  const { name } = lobby.settings;
  const linedUp = lobby.seats.some((seat) => seat.team || seat.handicap || seat.head_start);
  if (!name && !match && !linedUp) return null;
  // Between rounds the table is on the page already.
  const table = !!match?.played && connection.room.value?.phase !== "results" && (
    <MatchPanel match={match} />
  );
  const details = table
    ? t({ message: "Table", context: "scores of a match" })
    : linedUp && t({ message: "Line-up", comment: "The teams and their handicaps." });
  return (
    <section class="watch-occasion" aria-label={t`The room`}>
      <div>
        {name && (
          <h2>
            <bdi translate={false}>{name}</bdi>
          </h2>
        )}
        {match && <p class="muted small">{termsOf(match)}</p>}
      </div>
      {details && (
        <button type="button" class="button small" onClick={() => setOpen(true)}>
          {details}
        </button>
      )}
      {open && details && (
        <Dialog title={match ? t`The match` : t`Handicaps`} onClose={() => setOpen(false)}>
          {linedUp && <LineUp lobby={lobby} />}
          {table}
        </Dialog>
      )}
    </section>
  );
}
