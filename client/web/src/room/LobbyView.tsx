import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { isSolo, peopleIn, type Seated } from "../net/seated";
import { ChatFold } from "../parts/chat/Chat";
import { lazy } from "../parts/frame/lazy";
import { LessonOffer } from "../parts/lesson/LessonOffer";
import { Loading } from "../widgets/Notice";
import { InvitationPanel } from "./InvitationPanel";
import { Matching } from "./Matching";
import { NextRound } from "./NextRound";
import { RoomFrame } from "./RoomFrame";
import { Seats } from "./Seats";
import { SettingsFold } from "./SettingsPanel";

const RoomsGroup = lazy(
  async () => (await import("../parts/group/RoomsGroup")).RoomsGroup,
  "extra",
);
const LobbyLesson = lazy(async () => (await import("./LobbyLesson")).LobbyLesson);

/** A room before its first round. */
export function LobbyView(seated: Seated) {
  const { room, lobby } = seated;
  const [learning, setLearning] = useState(false);
  const alone = peopleIn(lobby).length === 1;
  if (isSolo(room) || (alone && lobby.starting)) return <Loading text={t`Preparing the deal…`} />;
  if (learning) {
    return <LobbyLesson people={peopleIn(lobby).length} onClose={() => setLearning(false)} />;
  }
  const quick = room.policy.finds_rivals;
  return (
    <RoomFrame {...seated} title={quick ? t`Quick race` : t`Lobby`}>
      <div class="room">
        <div class="stack">
          <LessonOffer onAccept={() => setLearning(true)} />
          {quick ? <Matching {...seated} /> : <InvitationPanel {...seated} />}
          <Seats {...seated}>{!quick && <NextRound {...seated} />}</Seats>
        </div>
        <div class="stack">
          {lobby.of_group && <RoomsGroup {...seated} />}
          <div class="panel folds">
            <SettingsFold {...seated} />
            <ChatFold connection={seated.connection} />
          </div>
        </div>
      </div>
    </RoomFrame>
  );
}
