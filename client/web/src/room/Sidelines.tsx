import { count } from "../ui/format";
import { Standings } from "../ui/Standings";
import { RoundStatus } from "../watch/RoundStatus";
import { Spectate } from "../watch/Spectate";
import type { Standing } from "../wire";
import { ChatPanel, RoomFrame } from "./RoomFrame";
import { nearby } from "./race/places";
import { Seats } from "./Seats";
import type { Seated } from "./seated";
import "../watch/theatre.css";

/** The running round, for a racer who has finished or a latecomer. */
export function Sidelines(seated: Seated) {
  const { connection, room } = seated;
  const own = connection.standing.value;
  return (
    <RoomFrame {...seated} title="Watching" wide>
      <div class="theatre">
        <div class="screen">
          <h1>{whyWatching(own)}</h1>
          <div class="screen-bar">
            <RoundStatus connection={connection} />
          </div>
          <Spectate connection={connection} />
        </div>
        <div class="sidelines">
          <section class="panel">
            <h2>Standings</h2>
            <Standings standings={nearby(connection.standings.value, room.you, 6)} you={room.you} />
          </section>
          <ChatPanel {...seated} />
          <Seats {...seated} />
        </div>
      </div>
    </RoomFrame>
  );
}

function whyWatching(own?: Standing): string {
  if (!own) return "You have a seat in the next round";
  return own.started ? `You finished with ${count(own.cards, "card")}` : "You didn't start";
}
