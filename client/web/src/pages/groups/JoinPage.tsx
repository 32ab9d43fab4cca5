import { plural, t } from "@lingui/core/macro";
import { navigate } from "../../browser/router";
import { toldApart } from "../../language/names";
import { request } from "../../net/api";
import { asPlayer, player } from "../../net/session";
import { useAnswer } from "../../net/useAnswer";
import { Frame } from "../../parts/frame/Frame";
import { ownGroups, rememberHomeGroup, rememberLeaderboard } from "../../parts/group/ownGroups";
import { NameForm } from "../../parts/player/NameForm";
import { PlayedBefore } from "../../parts/player/SignIn";
import { Loading, Notice } from "../../widgets/Notice";
import type { GroupSummary } from "../../wire";

/** Where a group's invitation leads. A member goes straight on to the group. */
export function JoinPage({ id }: { id: string }) {
  const { answer: group, refusal } = useAnswer(async () => {
    const invited = request("GET", "/api/invitations/{invitation}", { path: { invitation: id } });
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
    const joined = await asPlayer("POST", "/api/invitations/{invitation}", {
      path: { invitation },
    });
    rememberLeaderboard(group.id);
    rememberHomeGroup(group.id);
    // Home is the lighter way to a race, but only the group's page asks about a namesake.
    const own = toldApart(joined.members).find((each) => each.player === player.peek()?.id);
    navigate(own?.tag ? `/groups/${group.id}` : "/", { replace: true });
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
