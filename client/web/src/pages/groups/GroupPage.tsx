import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { request } from "../../net/api";
import { player } from "../../net/session";
import { useAnswer } from "../../net/useAnswer";
import { DailyCard } from "../../parts/daily/DailyCard";
import { DayLeaderboard } from "../../parts/daily/DayLeaderboard";
import { type TimedToday, useToday } from "../../parts/daily/today";
import { Frame } from "../../parts/frame/Frame";
import { Unavailable } from "../../parts/frame/Unavailable";
import { ChatAppNotice } from "../../parts/player/Elsewhere";
import { NotificationsFold } from "../../parts/player/Notifications";
import { Fold } from "../../widgets/Fold";
import { Loading, Notice } from "../../widgets/Notice";
import type { Group } from "../../wire";
import { Clubhouse } from "./Clubhouse";
import { Deals } from "./Deals";
import { GroupInvitation } from "./GroupInvitation";
import { Members } from "./Members";
import { Namesake } from "./Namesake";
import { SeasonPanel } from "./SeasonPanel";
import { Winners } from "./Winners";

/** The page polls, because no message says when a member joins, enters the room or plays. */
const REFRESH_MS = 5000;
const OUTSIDERS = ["no_such_group", "unknown_player"];

export function GroupPage({ id }: { id: string }) {
  const [asked, setAsked] = useState(0);
  const refresh = () => setAsked((times) => times + 1);
  const { answer: group, refusal } = useAnswer(
    () => request("GET", "/api/groups/{group_id}", { path: { group_id: id } }),
    [asked],
    () => REFRESH_MS,
  );
  const { answer: today } = useToday();
  const outsider = OUTSIDERS.includes(refusal?.code ?? "");

  if (outsider) return <Outside />;
  if (refusal && !group) return <Unavailable what="group" refusal={refusal} />;
  if (!group || !today) return <Loading />;
  return <Inside group={group} today={today} onChange={refresh} />;
}

interface Props {
  group: Group;
  today: TimedToday;
  onChange: () => void;
}

function Inside({ group, today, onChange }: Props) {
  // Someone alone needs the invitation first. It stays where it is while friends arrive.
  const [alone] = useState(group.size === 1);
  // So does an owner whose link must be replaced.
  const [urgent] = useState(group.invitation_ended && group.owner === player.value?.id);
  const invitation = <GroupInvitation group={group} onChange={onChange} />;
  return (
    <Frame title={group.name}>
      <ChatAppNotice to={`/groups/${group.id}`} />
      <div class="day-page group-page">
        <div class="stack">
          <Namesake group={group} />
          {urgent && invitation}
          <Clubhouse group={group} onChange={onChange} />
          {alone && !urgent && invitation}
          <Deals group={group.id} today={today.day} />
          <SeasonPanel group={group} />
        </div>
        <div class="stack group-daily">
          <DailyCard today={today} />
          <DayLeaderboard day={today.day} today={today.day} group={group.id} />
        </div>
        <div class="panel folds">
          <NotificationsFold />
          <Winners group={group.id} size={group.size} />
          <Members group={group} played={!!today.result} onChange={onChange} />
          {!alone && !urgent && <Fold title={t`Invite your friends`}>{invitation}</Fold>}
        </div>
      </div>
    </Frame>
  );
}

function Outside() {
  return (
    <Frame title={t`Groups`}>
      <Notice title={t`You are not in this group`} text={t`Ask a member for its invitation link.`}>
        <a class="button primary" href="/groups">
          {t`Your groups`}
        </a>
      </Notice>
    </Frame>
  );
}
