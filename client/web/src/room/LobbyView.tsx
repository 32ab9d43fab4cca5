import { useEffect, useState } from "preact/hooks";
import { LessonOffer } from "../learn/LessonOffer";
import { LobbyLesson } from "../learn/LobbyLesson";
import { Loading } from "../ui/Notice";
import { HOUSE_BOTS } from "./bots";
import { Invitation } from "./Invitation";
import { NextRound } from "./NextRound";
import { ChatPanel, RoomFrame } from "./RoomFrame";
import { Seats } from "./Seats";
import { SettingsPanel } from "./SettingsPanel";
import { isSolo, peopleIn, type Seated } from "./seated";

const OFFER_BOTS_AFTER_MS = 10_000;

/** A room before its first round. */
export function LobbyView(seated: Seated) {
  const { room, lobby } = seated;
  const [learning, setLearning] = useState(false);
  const alone = peopleIn(lobby).length === 1;
  if (isSolo(room) || (alone && lobby.starting)) return <Loading text="Preparing the deal…" />;
  if (learning) {
    return <LobbyLesson people={peopleIn(lobby).length} onClose={() => setLearning(false)} />;
  }
  const quick = room.kind === "quick";
  return (
    <RoomFrame {...seated} title={quick ? "Quick race" : "Lobby"}>
      <div class="room">
        <div class="stack">
          <LessonOffer onAccept={() => setLearning(true)} />
          {quick ? <Matching {...seated} /> : <Invitation {...seated} />}
          <Seats {...seated}>{!quick && <NextRound {...seated} />}</Seats>
        </div>
        <div class="stack">
          <SettingsPanel {...seated} />
          <ChatPanel {...seated} />
        </div>
      </div>
    </RoomFrame>
  );
}

function Matching({ connection, lobby }: Seated) {
  const [waited, setWaited] = useState(false);
  useEffect(() => {
    const timer = setTimeout(setWaited, OFFER_BOTS_AFTER_MS, true);
    return () => clearTimeout(timer);
  }, []);
  const offer = waited && !lobby.starting && connection.isHost.value;

  function raceBots(): void {
    if (!lobby.seats.some(({ bot }) => bot)) {
      for (const bot of HOUSE_BOTS) connection.send({ type: "add_bot", ...bot });
    }
    connection.send({ type: "start" });
  }
  return (
    <section class="felt on-felt banner stack">
      <div class="stack" role="status">
        <h1>{lobby.starting ? "Rivals found" : "Looking for rivals…"}</h1>
        <p>
          {lobby.starting
            ? "The race starts in a few seconds."
            : offer
              ? "Nobody else is looking just now. Wait on, or take on three bots."
              : "The race starts as soon as someone else asks for one."}
        </p>
      </div>
      {offer ? (
        <div class="row">
          <button type="button" class="button gold large" onClick={raceBots}>
            Race bots instead
          </button>
        </div>
      ) : (
        <div class="searching" />
      )}
    </section>
  );
}
