import { plural, t } from "@lingui/core/macro";
import { isSolo, ownSeat, type Seated } from "../net/seated";
import { ChatFold } from "../parts/chat/Chat";
import { Cheering } from "../parts/chat/ReactionBar";
import { MatchPanel } from "../parts/match/MatchPanel";
import { RoundStatus } from "../parts/spectate/RoundStatus";
import { Spectate } from "../parts/spectate/Spectate";
import { nearby } from "../parts/standings/places";
import { Standings } from "../parts/standings/Standings";
import { EndRoundButton } from "./EndRoundButton";
import { InvitationFold } from "./InvitationPanel";
import { RoomFrame } from "./RoomFrame";
import { SeatsFold } from "./Seats";
import { SettingsButton } from "./SettingsPanel";
import { SitOutButton } from "./SitOutButton";

/** The running round, for a racer who has finished, a latecomer, or someone who sits out. */
export function Sidelines(seated: Seated) {
  const { connection, room } = seated;
  const match = connection.match.value;
  const host = connection.isHost.value && !isSolo(room);
  return (
    <RoomFrame
      {...seated}
      title={t({ message: "Watching", comment: "Page title: the player is watching a round." })}
      wide
    >
      <div class="theatre">
        <div class="screen">
          <h1>{whyWatching(seated)}</h1>
          <div class="screen-bar">
            <RoundStatus connection={connection} />
          </div>
          <Spectate connection={connection} />
          <Cheering connection={connection} />
        </div>
        <div class="sidelines">
          <div class="row filled sidelines-actions">
            {host && <EndRoundButton {...seated} />}
            {host && <SettingsButton {...seated} label={t`Room settings`} />}
            <SitOutButton {...seated} label={t`Sit out the next round`} />
          </div>
          <section class="panel">
            <h2>{t`Standings`}</h2>
            <Standings standings={nearby(connection.standings.value, room.you, 6)} you={room.you} />
          </section>
          {!!match?.played && <MatchPanel match={match} you={room.you} />}
          <div class="panel folds">
            <ChatFold connection={connection} wordsOnly />
            <SeatsFold {...seated} />
            {host && <InvitationFold {...seated} />}
          </div>
        </div>
      </div>
    </RoomFrame>
  );
}

function whyWatching(seated: Seated): string {
  const own = seated.connection.standing.value;
  if (!own && ownSeat(seated)?.sitting_out) return t`You are sitting out`;
  if (!own) return t`You have a seat in the next round`;
  const { cards } = own;
  return own.started
    ? t`You finished with ${plural(cards, { one: "# card", other: "# cards" })}`
    : t`You didn't start`;
}
