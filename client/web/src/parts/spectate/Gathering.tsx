import { t } from "@lingui/core/macro";
import type { RoomConnection } from "../../net/room";
import { PlayerName } from "../standings/Standings";
import { WatchedCountdown } from "./RoundStatus";

const startingText = () => ({
  gathering: t`More racers may join`,
  preparing: t`Preparing the deal`,
});

/** The table before the cards: who is seated, and then the countdown. */
export function Gathering({ connection }: { connection: RoomConnection }) {
  const { seats = [], starting } = connection.lobby.value ?? {};
  const present = seats.filter((seat) => seat.presence !== "away");
  return (
    <section class="gathering felt on-felt">
      {connection.room.value?.phase === "countdown" ? (
        <WatchedCountdown connection={connection} />
      ) : (
        <>
          <h2>{starting ? startingText()[starting] : t`The race hasn't started yet`}</h2>
          <p>
            {present.length ? t`It will show here, live.` : t`Nobody is at the table just now.`}
          </p>
        </>
      )}
      <ul
        class="row plain-list"
        aria-label={t({ message: "Seated", context: "players in a room" })}
      >
        {present.map((seat) => (
          <li key={seat.player}>
            <PlayerName {...seat} />
            {seat.ready && seat.kind === "person" && <span class="tag good">{t`ready`}</span>}
          </li>
        ))}
      </ul>
    </section>
  );
}
