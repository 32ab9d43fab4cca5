import type { RoomConnection } from "../net/room";
import { PlayerName } from "../ui/Standings";
import { Countdown } from "./RoundStatus";
import "./watch.css";

const STARTING = { gathering: "More racers may join", preparing: "Preparing the deal" };

/** The table before the cards: who is seated, and then the countdown. */
export function Gathering({ connection }: { connection: RoomConnection }) {
  const { seats = [], starting } = connection.lobby.value ?? {};
  const present = seats.filter((seat) => seat.presence !== "away");
  return (
    <section class="gathering felt on-felt">
      {connection.room.value?.phase === "countdown" ? (
        <Countdown connection={connection} />
      ) : (
        <>
          <h2>{starting ? STARTING[starting] : "The race hasn't started yet"}</h2>
          <p>{present.length ? "It will show here, live." : "Nobody is at the table just now."}</p>
        </>
      )}
      <ul class="row plain-list" aria-label="Seated">
        {present.map((seat) => (
          <li key={seat.player}>
            <PlayerName {...seat} />
            {seat.ready && seat.kind === "person" && <span class="tag good">ready</span>}
          </li>
        ))}
      </ul>
    </section>
  );
}
