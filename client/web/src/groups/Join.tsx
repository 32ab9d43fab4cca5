import { plural, t } from "@lingui/core/macro";
import { request } from "../net/api";
import { asPlayer } from "../net/session";
import { useAnswer } from "../net/useAnswer";
import { PlayedBefore } from "../profile/PlayedBefore";
import { navigate } from "../router";
import { Frame } from "../ui/Frame";
import { NameForm } from "../ui/NameForm";
import { Loading, Notice } from "../ui/Notice";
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
  const { size } = group;
  async function join(): Promise<void> {
    await asPlayer("POST", `/invitations/${invitation}`);
    rememberLeaderboard(group.id);
    navigate(`/groups/${group.id}`, { replace: true });
  }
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
        <NameForm action={t`Join the group`} join={join} />
        <PlayedBefore />
      </section>
    </div>
  );
}
