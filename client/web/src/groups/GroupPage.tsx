import { useState } from "preact/hooks";
import { DailyCard } from "../daily/DailyCard";
import { Leaderboard } from "../daily/Leaderboard";
import { useToday } from "../daily/useToday";
import { Winners } from "../daily/Winners";
import { request } from "../net/api";
import { linkTo, player } from "../net/session";
import { useAnswer } from "../net/useAnswer";
import { preferences } from "../preferences";
import { ChatAppNotice } from "../profile/Elsewhere";
import { Ask } from "../ui/Ask";
import { CopyButton } from "../ui/CopyButton";
import { Frame } from "../ui/Frame";
import { Loading, Notice } from "../ui/Notice";
import { QrCode } from "../ui/QrCode";
import { Unavailable } from "../ui/Unavailable";
import type { Group } from "../wire";
import { Members } from "./Members";
import "./groups.css";

/** Nothing announces that a member has joined or sat down to play. */
const REFRESH_MS = 5000;
const OUTSIDERS = ["no_such_group", "unknown_player"];

export function GroupPage({ id }: { id: string }) {
  const [asked, setAsked] = useState(0);
  const refresh = () => setAsked((times) => times + 1);
  const { answer: group, refusal } = useAnswer(
    () => request<Group>("GET", `/groups/${id}`),
    [asked],
    () => REFRESH_MS,
  );
  const { answer: today } = useToday();
  const outsider = OUTSIDERS.includes(refusal?.code ?? "");

  if (outsider) return <Outside />;
  if (refusal && !group) return <Unavailable what="group" refusal={refusal} />;
  if (!group || !today) return <Loading />;
  return (
    <Frame title={group.name}>
      <ChatAppNotice to={`/groups/${group.id}`} />
      <div class="day-page">
        <div class="stack">
          <Invitation group={group} onChange={refresh} />
          <DailyCard today={today} />
        </div>
        <Leaderboard day={today.day} live group={group.id} />
        <div class="stack">
          <Members group={group} played={!!today.result} onChange={refresh} />
          <Winners group={group.id} size={group.size} />
        </div>
      </div>
    </Frame>
  );
}

function Outside() {
  return (
    <Frame title="Groups">
      <Notice title="You are not in this group" text="Ask a member for its invitation link.">
        <a class="button primary" href="/groups">
          Your groups
        </a>
      </Notice>
    </Frame>
  );
}

function Invitation({ group, onChange }: { group: Group; onChange: () => void }) {
  const [replacing, setReplacing] = useState(false);
  const hidden = preferences.streamer.value;
  const link = linkTo(`/join/${group.invitation}`);
  return (
    <section class="felt on-felt banner invitation" aria-label="Invitation">
      <h1>
        <bdi>{group.name}</bdi>
      </h1>
      <div class="invitation-text small">
        <p class="muted">Anyone with this link can join.</p>
        <p class="invitation-link group-link">{hidden ? "Hidden in streamer mode." : link}</p>
      </div>
      {!hidden && <QrCode text={link} label="QR code of the invitation" />}
      <div class="row filled">
        <CopyButton text={link} label="Copy invitation" look="gold" />
        {group.owner === player.value?.id && (
          <button type="button" class="button" onClick={() => setReplacing(true)}>
            Replace link
          </button>
        )}
      </div>
      {replacing && (
        <Ask
          title="Replace the link?"
          yes="Replace"
          onYes={() => request("POST", `/groups/${group.id}/invitation`).then(onChange)}
          onClose={() => setReplacing(false)}
        >
          The old link stops working, and members stay. Anyone you removed can use the new one.
        </Ask>
      )}
    </section>
  );
}
