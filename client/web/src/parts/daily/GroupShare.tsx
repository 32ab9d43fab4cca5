import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { preferences } from "../../browser/preferences";
import { fullName } from "../../language/names";
import { request } from "../../net/api";
import { linkTo } from "../../net/session";
import { Switch } from "../../widgets/Choices";
import { Dialog } from "../../widgets/Dialog";
import type { Place } from "../../wire";
import { ResultButton, type Shared, sharedText } from "./Score";

type Props = Shared & { group: Place; onClose: () => void };

export function shareWith(group: { name: string }): string {
  const name = fullName(group);
  return t`Share with ${name}`;
}

/** The link admits nobody, unless the player chooses to invite. That choice is never remembered. */
export function GroupShare({ group, onClose, ...own }: Props) {
  const shared = { ...own, among: group };
  const [invitation, setInvitation] = useState<string | null>(null);
  const [problem, setProblem] = useState("");
  async function invite(on: boolean): Promise<void> {
    setProblem("");
    try {
      setInvitation(
        on
          ? (await request("GET", "/api/groups/{group_id}", { path: { group_id: group.id } }))
              .invitation
          : null,
      );
    } catch (error) {
      setProblem((error as Error).message);
    }
  }
  const link = linkTo(invitation ? `/join/${invitation}` : `/daily?group=${group.id}`);
  const hidden = invitation && preferences.streamer.value;
  return (
    <Dialog title={shareWith(group)} onClose={onClose}>
      <p class="shared-text small">
        {sharedText(shared, hidden ? t`Hidden in streamer mode.` : link)}
      </p>
      <Switch
        label={t`Invite whoever gets it`}
        note={
          invitation
            ? t`Anyone with the link can join the group.`
            : t`The link shows members the group's board. Others see nothing of the group.`
        }
        on={!!invitation}
        onChange={invite}
      />
      {problem && <p role="alert">{problem}</p>}
      <ResultButton text={sharedText(shared, link)} look="primary" />
    </Dialog>
  );
}
