import { plural, t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { request } from "../net/api";
import { asPlayer, player, rename } from "../net/session";
import { useAnswer } from "../net/useAnswer";
import { PlayedBefore } from "../profile/PlayedBefore";
import { navigate } from "../router";
import { Failure } from "../ui/Failure";
import { Frame } from "../ui/Frame";
import { Loading, Notice } from "../ui/Notice";
import { useAction } from "../ui/useAction";
import type { GroupSummary } from "../wire";
import { ownGroups, rememberLeaderboard } from "./ownGroups";

/** Where a group's invitation leads. A member goes straight on to the group. */
export function Join({ id }: { id: string }) {
  const { answer: group, refusal } = useAnswer(async () => {
    const invited = request<GroupSummary>("GET", `/invitations/${id}`);
    const [group, own] = await Promise.all([invited, ownGroups()]);
    if (!own.some(({ id }) => id === group.id)) return group;
    navigate(`/groups/${group.id}`, { replace: true });
  }, []);
  if (!group && !refusal) return <Loading />;
  return (
    <Frame title={t`Join a group`}>
      {group ? (
        <Offer group={group} invitation={id} />
      ) : (
        <Notice title={t`This invitation didn't open`} text={refusal?.message} />
      )}
    </Frame>
  );
}

function Offer({ group, invitation }: { group: GroupSummary; invitation: string }) {
  const [typed, setTyped] = useState<string | null>(null);
  const { size } = group;
  const current = player.value?.name ?? "";
  const joining = useAction(async () => {
    if (typed !== null && typed.trim() !== current) await rename(typed);
    await asPlayer("POST", `/invitations/${invitation}`);
    rememberLeaderboard(group.id);
    navigate(`/groups/${group.id}`, { replace: true });
  });
  return (
    <div class="room" data-solo="true">
      <section class="felt on-felt banner stack">
        <p class="eyebrow">{t`You are invited · ${plural(size, { one: "# member", other: "# members" })}`}</p>
        <h1>
          <bdi>{group.name}</bdi>
        </h1>
        <p>
          {t`Members race each other at Canfield solitaire, and play the same deal once a day. They see each other's scores and replays. No sign-up.`}
        </p>
        <form class="stack" onSubmit={joining.run}>
          <label class="field">
            <span>{t`Your name`}</span>
            <input
              class="input"
              autocomplete="nickname"
              placeholder={t`What your friends call you`}
              dir="auto"
              value={typed ?? current}
              onInput={(event) => setTyped(event.currentTarget.value)}
            />
          </label>
          <Failure of={joining} />
          <button type="submit" class="button gold large" aria-disabled={joining.busy}>
            {t`Join the group`}
          </button>
        </form>
        <PlayedBefore />
      </section>
    </div>
  );
}
