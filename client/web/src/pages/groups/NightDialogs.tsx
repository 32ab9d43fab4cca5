// Planning a game night, and adding it to a calendar. An invited guest needs neither to reach a race.
import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { request } from "../../net/api";
import { linkTo } from "../../net/session";
import { nextEvening, ownZone } from "../../parts/group/when";
import { Ask } from "../../widgets/Ask";
import { Failure, useAction } from "../../widgets/action";
import { Switch } from "../../widgets/Choices";
import { CopyButton } from "../../widgets/CopyButton";
import { Dialog } from "../../widgets/Dialog";
import { draft, typingInto } from "../../widgets/draft";
import type { GameNight, Group } from "../../wire";

interface Props {
  group: Group;
  onChange: () => void;
  onClose: () => void;
}

/** Older browsers can't list the zones, and the field then takes a typed one. */
const knownZones = (): string[] =>
  (Intl as { supportedValuesOf?: (key: string) => string[] }).supportedValuesOf?.("timeZone") ?? [];

const cancelLabel = ({ weekly }: GameNight): string =>
  weekly ? t`Cancel all nights` : t`Cancel the night`;

export function Plan({ group: { id, night, now }, onChange, onClose }: Props) {
  const [typedStart, typedZone] = [draft(`night of ${id}`), draft(`time zone of ${id}`)];
  const start = typedStart.value ?? night?.local_start.slice(0, 16) ?? nextEvening(now);
  const zone = typedZone.value ?? night?.time_zone ?? ownZone();
  const [weekly, setWeekly] = useState(night?.weekly ?? false);
  const [cancelling, setCancelling] = useState(false);
  const path = { group_id: id };
  function done(): void {
    typedStart.value = typedZone.value = null;
    onChange();
    onClose();
  }
  const saving = useAction(() =>
    request("POST", "/api/groups/{group_id}/night", {
      path,
      body: { local_start: start, time_zone: zone, weekly },
    }).then(done),
  );
  if (night && cancelling) {
    return (
      <Ask
        title={night.weekly ? t`Cancel all nights?` : t`Cancel the night?`}
        yes={cancelLabel(night)}
        no={t({ message: "Keep", comment: "Button: don't cancel the game night." })}
        look="danger"
        onYes={() => request("DELETE", "/api/groups/{group_id}/night", { path }).then(done)}
        onClose={() => setCancelling(false)}
      >
        {t`Nothing will be planned any more, on this page or in the calendars that subscribe to it.`}
      </Ask>
    );
  }
  return (
    <Dialog title={t`Game night`} onClose={onClose}>
      <form class="stack" onSubmit={saving.run}>
        <label class="field">
          <span>{t`Date and time`}</span>
          <input
            class="input"
            type="datetime-local"
            required
            value={start}
            onInput={typingInto(typedStart)}
          />
        </label>
        <label class="field">
          <span>{t`The group's time zone`}</span>
          <input
            class="input"
            list="time-zones"
            autocomplete="off"
            spellcheck={false}
            required
            value={zone}
            onInput={typingInto(typedZone)}
          />
          <datalist id="time-zones">
            {knownZones().map((name) => (
              <option key={name} value={name} />
            ))}
          </datalist>
        </label>
        <p class="muted small">{t`Each member sees the night in their own time zone.`}</p>
        <Switch
          label={t`Every week`}
          note={t`It keeps its time of day when the group's clocks change.`}
          on={weekly}
          onChange={setWeekly}
        />
        <Failure of={saving} />
        <div class="row filled">
          {night && (
            <button type="button" class="button danger" onClick={() => setCancelling(true)}>
              {cancelLabel(night)}
            </button>
          )}
          <button type="submit" class="button primary" aria-disabled={saving.busy}>
            {t`Save`}
          </button>
        </div>
      </form>
    </Dialog>
  );
}

export function Subscribe({ group, owner, onChange, onClose }: Props & { owner: boolean }) {
  const [replacing, setReplacing] = useState(false);
  const subject = t({
    message: "game night",
    comment: "It follows the group's name and a colon in a calendar entry.",
  });
  const path = `${group.calendar}?${new URLSearchParams({ subject })}`;
  const address = linkTo(path);
  if (replacing) {
    return (
      <Ask
        title={t`Replace the calendar's address?`}
        yes={t`Replace`}
        onYes={() =>
          request("POST", "/api/groups/{group_id}/calendar", { path: { group_id: group.id } }).then(
            onChange,
          )
        }
        onClose={onClose}
      >
        {t`The old address stops working, so everybody has to subscribe again.`}
      </Ask>
    );
  }
  return (
    <Dialog title={t`Add to your calendar`} onClose={onClose}>
      <p>{t`Subscribe, and your calendar follows any change to the game night.`}</p>
      <a class="button primary" href={address.replace(/^https?/, "webcal")}>
        {t`Subscribe`}
      </a>
      <CopyButton text={address} label={t`Copy address`} />
      <p class="muted small">
        {t`If Subscribe opens nothing, paste the address where your calendar subscribes by URL. It tells the group's name and night, and lets nobody in.`}
      </p>
      <div class="row spread">
        {group.night && (
          <a class="button small" href={path} download>
            {t`Download a copy`}
          </a>
        )}
        {owner && (
          <button type="button" class="button small danger" onClick={() => setReplacing(true)}>
            {t`Replace address`}
          </button>
        )}
      </div>
    </Dialog>
  );
}
