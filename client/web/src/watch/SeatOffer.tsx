import { t } from "@lingui/core/macro";
import type { RoomConnection } from "../net/room";
import { asPlayer, player as visitor } from "../net/session";
import { EnterButton } from "../room/EnterButton";
import type { RoomCodes } from "../wire";

/** The way from watching a public room to racing in it. The page is never sent the room's code. */
export function SeatOffer({ connection }: { connection: RoomConnection }) {
  const { settings, seats = [] } = connection.lobby.value ?? {};
  const seated = seats.some(({ player }) => player === visitor.value?.id);
  if (!settings?.public || (settings.locked && !seated)) return null;
  const offer =
    connection.room.value?.phase === "lobby" ? t`Take a seat` : t`Race in the next round`;
  return (
    <div class="row filled watch-seat">
      <EnterButton
        label={seated ? t`Go to your seat` : offer}
        look="primary"
        ask={() => asPlayer<RoomCodes>("POST", `/watch/${connection.code}/join`)}
      />
    </div>
  );
}
