import { plural, t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { navigate } from "../../browser/router";
import { sentences } from "../../language/format";
import { fullName, type Tagged, toldApart } from "../../language/names";
import { ignoring, request } from "../../net/api";
import { player as visitor } from "../../net/session";
import { PlayerName } from "../../parts/standings/Standings";
import { Ask } from "../../widgets/Ask";
import { Dialog } from "../../widgets/Dialog";
import { Fold } from "../../widgets/Fold";
import { Icon, IconButton } from "../../widgets/Icon";
import { Listed } from "../../widgets/Listed";
import { useShortlist } from "../../widgets/useShortlist";
import type { Group, Member } from "../../wire";

interface Props {
  group: Group;
  /** The visitor has finished today's daily. */
  played: boolean;
  onChange: () => void;
}

export function Members({ group, played, onChange }: Props) {
  const [managed, setManaged] = useState<Tagged<Member> | null>(null);
  const [leaving, setLeaving] = useState(false);
  const { size } = group;
  const you = visitor.value?.id;
  // Whoever can be watched comes first, so that a long list doesn't hide them.
  const members = toldApart(group.members).sort((a, b) => +!a.watch_code - +!b.watch_code);
  const [shown, showAll] = useShortlist(members, you);
  const watchable = members.some(({ watch_code }) => watch_code);
  return (
    <Fold
      title={plural(size, { one: "# member", other: "# members" })}
      label={t`Members`}
      open={watchable}
    >
      <ul class="listing members plain-list">
        {shown.map((member) => (
          <Listed
            key={member.player}
            heading={
              <>
                <PlayerName {...member} kind="person" you={member.player === you} />
                {member.player === group.owner && <span class="tag brass">{t`owner`}</span>}
              </>
            }
          >
            {member.watch_code && (
              <a class="button small primary" href={`/watch/${member.watch_code}`}>
                <Icon name="eye" />
                {t({ message: "Watch", context: "verb" })}
              </a>
            )}
            {you === group.owner && member.player !== you && (
              <IconButton icon="more" label={manage(member)} onClick={() => setManaged(member)} />
            )}
          </Listed>
        ))}
      </ul>
      {showAll}
      {!played && <p class="muted small">{t`Finish today's deal, and you can watch theirs.`}</p>}
      <div class="row">
        <button type="button" class="button small danger" onClick={() => setLeaving(true)}>
          {t`Leave group`}
        </button>
      </div>
      {managed && (
        <MemberDialog
          group={group}
          member={managed}
          onChange={onChange}
          onClose={() => setManaged(null)}
        />
      )}
      {leaving && (
        <Ask
          title={t`Leave the group?`}
          yes={t`Leave`}
          onYes={() => remove(group, you ?? "").then(() => navigate("/groups"))}
          onClose={() => setLeaving(false)}
        >
          {whatLeavingDoes(group, you)}
        </Ask>
      )}
    </Fold>
  );
}

const remove = (group: Group, player: string) =>
  request("DELETE", "/api/groups/{group_id}/members/{player_id}", {
    path: { group_id: group.id, player_id: player },
  }).catch(ignoring("no_such_player", "no_such_group"));

function manage(member: Tagged<Member>): string {
  const name = fullName(member);
  return t`Manage ${name}`;
}

type DialogProps = Omit<Props, "played"> & { member: Tagged<Member>; onClose: () => void };

/** What the owner can do about another member. */
function MemberDialog({ group, member, onChange, onClose }: DialogProps) {
  const [asking, setAsking] = useState<"hand_over" | "remove" | null>(null);
  const { player } = member;
  const name = fullName(member);
  const answers = (act: () => Promise<unknown>) => ({
    onYes: () => act().then(onChange).then(onClose),
    onClose: () => setAsking(null),
  });
  return (
    <>
      <Dialog title={name} onClose={onClose}>
        <button type="button" class="button" onClick={() => setAsking("hand_over")}>
          {t`Make them the owner`}
        </button>
        <button type="button" class="button danger" onClick={() => setAsking("remove")}>
          {t`Remove from the group`}
        </button>
      </Dialog>
      {asking === "hand_over" && (
        <Ask
          title={t`Make ${name} the owner?`}
          yes={t({ message: "Hand over", comment: "Button: make another player the host." })}
          {...answers(() =>
            request("POST", "/api/groups/{group_id}/owner", {
              path: { group_id: group.id },
              body: { player },
            }),
          )}
        >
          {t`They take charge of the members, game nights and seasons. You stay a member, and only they can hand the group back.`}
        </Ask>
      )}
      {asking === "remove" && (
        <Ask
          title={t`Remove ${name}?`}
          yes={t`Remove`}
          look="danger"
          {...answers(() => remove(group, player))}
        >
          {t`They leave the group's room, season and leaderboards, and can't come back until you replace the link.`}
        </Ask>
      )}
    </>
  );
}

function whatLeavingDoes({ size, owner }: Group, you?: string): string {
  if (size === 1) return t`You are its last member, so the group ends.`;
  return sentences(
    t`You leave its season and leaderboards, and need the invitation link to come back.`,
    owner === you && t`Whoever has been a member longest becomes the owner.`,
  );
}
