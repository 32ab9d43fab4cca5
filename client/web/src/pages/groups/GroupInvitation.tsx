import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { preferences } from "../../browser/preferences";
import { complain } from "../../browser/toast";
import { request } from "../../net/api";
import { linkTo, player } from "../../net/session";
import { Ask } from "../../widgets/Ask";
import { Failure, useAction } from "../../widgets/action";
import { Switch } from "../../widgets/Choices";
import { CopyButton } from "../../widgets/CopyButton";
import { QrCode } from "../../widgets/QrCode";
import type { Group } from "../../wire";

export function GroupInvitation({ group, onChange }: { group: Group; onChange: () => void }) {
  const [replacing, setReplacing] = useState(false);
  const hidden = preferences.streamer.value;
  const link = linkTo(`/join/${group.invitation}`);
  const owner = group.owner === player.value?.id;
  const replace = () =>
    request("POST", "/api/groups/{group_id}/invitation", { path: { group_id: group.id } }).then(
      onChange,
    );
  const renewing = useAction(replace);
  if (group.invitation_ended && owner) {
    return (
      <section class="felt on-felt banner stack" aria-label={t`Invitation`}>
        <h2>{t`The group's link no longer lets newcomers in`}</h2>
        <p class="muted small">
          {t`The old link stops working, and members stay. Anyone you removed can use the new one.`}
        </p>
        <button type="button" class="button gold" onClick={renewing.run}>
          {t`Make a new link`}
        </button>
        <Failure of={renewing} />
      </section>
    );
  }
  return (
    <section class="felt on-felt banner invitation" aria-label={t`Invitation`}>
      <h2>{t`Invite your friends`}</h2>
      <div class="invitation-text small">
        <p class="muted">
          {group.invitation_ended
            ? t`This link works only for those who already play here. For a newcomer, ask the group's owner to make a new one.`
            : t`Anyone with this link can join.`}
        </p>
        <p class="invitation-link group-link">{hidden ? t`Hidden in streamer mode.` : link}</p>
      </div>
      <div class="invitation-scan">
        {!hidden && <QrCode text={link} label={t`QR code of the invitation`} />}
      </div>
      <div class="row filled">
        <CopyButton
          text={link}
          label={t`Copy invitation`}
          share={t`Share invitation`}
          look="gold"
        />
        {owner && (
          <button type="button" class="button" onClick={() => setReplacing(true)}>
            {t`Replace link`}
          </button>
        )}
      </div>
      {owner && <GuestsSwitch group={group} />}
      {replacing && (
        <Ask
          title={t`Replace the link?`}
          yes={t`Replace`}
          onYes={replace}
          onClose={() => setReplacing(false)}
        >
          {t`The old link stops working, and members stay. Anyone you removed can use the new one.`}
        </Ask>
      )}
    </section>
  );
}

function GuestsSwitch({ group }: { group: Group }) {
  // The answer to a change is shown until the page has read the group at a later time.
  const [changed, setChanged] = useState(group);
  const { guests_may_join } = changed.now > group.now ? changed : group;
  return (
    <Switch
      label={t`Let guests join`}
      note={t`Anyone who takes a seat in the group's room is offered membership.`}
      on={guests_may_join}
      onChange={(on) =>
        request("PATCH", "/api/groups/{group_id}", {
          path: { group_id: group.id },
          body: { guests_may_join: on },
        }).then(setChanged, complain)
      }
    />
  );
}
