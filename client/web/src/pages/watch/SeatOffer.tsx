import { t } from "@lingui/core/macro";
import { roomPath } from "../../browser/paths";
import { navigate } from "../../browser/router";
import { complain } from "../../browser/toast";
import type { RoomConnection } from "../../net/room";
import { asPlayer, player as visitor } from "../../net/session";
import { useAction } from "../../widgets/action";

/** The way from watching a public room to racing in it. The page is never sent the room's code. */
export function SeatOffer({ connection }: { connection: RoomConnection }) {
  const { settings, seats = [] } = connection.lobby.value ?? {};
  const seated = seats.some(({ player }) => player === visitor.value?.id);
  // The room's page then greets them as it does anyone who is invited.
  const joining = useAction(() =>
    asPlayer("POST", "/api/watch/{watch_code}/join", {
      path: { watch_code: connection.code },
    }).then(({ code }) => navigate(roomPath(code)), complain),
  );
  if (!settings?.public || (settings.locked && !seated)) return null;
  const offer =
    connection.room.value?.phase === "lobby" ? t`Take a seat` : t`Race in the next round`;
  return (
    <div class="row filled watch-seat">
      <button type="button" class="button primary" disabled={joining.busy} onClick={joining.run}>
        {seated ? t`Go to your seat` : offer}
      </button>
    </div>
  );
}
