import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { RoomsGroup } from "../groups/lazily";
import { LessonOffer } from "../learn/LessonOffer";
import { lazy } from "../ui/lazy";
import { Loading } from "../ui/Notice";
import { Invitation } from "./Invitation";
import { Matching } from "./Matching";
import { NextRound } from "./NextRound";
import { ChatPanel, RoomFrame } from "./RoomFrame";
import { Seats } from "./Seats";
import { SettingsPanel } from "./SettingsPanel";
import { isSolo, peopleIn, type Seated } from "./seated";

const LobbyLesson = lazy(async () => (await import("../learn/LobbyLesson")).LobbyLesson);

/** A room before its first round. */
export function LobbyView(seated: Seated) {
  const { room, lobby } = seated;
  const [learning, setLearning] = useState(false);
  const alone = peopleIn(lobby).length === 1;
  if (isSolo(room) || (alone && lobby.starting)) return <Loading text={t`Preparing the deal…`} />;
  if (learning) {
    return <LobbyLesson people={peopleIn(lobby).length} onClose={() => setLearning(false)} />;
  }
  const quick = room.kind === "quick";
  return (
    <RoomFrame {...seated} title={quick ? t`Quick race` : t`Lobby`}>
      <div class="room">
        <div class="stack">
          <LessonOffer onAccept={() => setLearning(true)} />
          {quick ? <Matching {...seated} /> : <Invitation {...seated} />}
          <Seats {...seated}>{!quick && <NextRound {...seated} />}</Seats>
        </div>
        <div class="stack">
          {lobby.of_group && <RoomsGroup {...seated} />}
          <SettingsPanel {...seated} />
          <ChatPanel {...seated} />
        </div>
      </div>
    </RoomFrame>
  );
}
