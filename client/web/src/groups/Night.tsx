import { t } from "@lingui/core/macro";
import { useMemo, useState } from "preact/hooks";
import { request } from "../net/api";
import { linkTo, player } from "../net/session";
import { Ask } from "../ui/Ask";
import { Switch } from "../ui/Choices";
import { CopyButton } from "../ui/CopyButton";
import { Dialog } from "../ui/Dialog";
import { draft, typingInto } from "../ui/draft";
import { Failure } from "../ui/Failure";
import { Icon } from "../ui/Icon";
import { useAction } from "../ui/useAction";
import { serverClock, useNow } from "../ui/useNow";
import type { GameNight, Group } from "../wire";
import { countdown, groupTime, nextEvening, nightName, ownZone } from "./when";

interface Props {
  group: Group;
  onChange: () => void;
}

type DialogProps = Props & { onClose: () => void };

/** The next game night. Until there has been one, only the owner sees anything. */
export function Night({ group, onChange }: Props) {
  const [open, setOpen] = useState<"plan" | "calendar" | null>(null);
  const { night, calendar } = group;
  const owner = group.owner === player.value?.id;
  if (!owner && !calendar) return null;
  const dialog = { group, onChange, onClose: () => setOpen(null) };
  return (
    <div class="stack game-night">
      {night && <When night={night} now={group.now} />}
      {!night && calendar && <p class="muted">{t`No game night is planned.`}</p>}
      <div class="row">
        {calendar && (
          <button type="button" class="button small" onClick={() => setOpen("calendar")}>
            <Icon name="calendar" />
            {t`Add to calendar`}
          </button>
        )}
        {owner && (
          <button type="button" class="button small" onClick={() => setOpen("plan")}>
            {night ? t`Change the night` : t`Plan a game night`}
          </button>
        )}
      </div>
      {open === "plan" && <Plan {...dialog} />}
      {open === "calendar" && <Subscribe {...dialog} owner={owner} />}
    </div>
  );
}

function When({ night, now }: { night: GameNight; now: number }) {
  const clock = useMemo(() => serverClock(now), [now]);
  const elsewhere = groupTime(night);
  return (
    <div>
      <p class="eyebrow">{night.weekly ? t`Game night, every week` : t`Game night`}</p>
      <p class="game-night-time">
        <b>{nightName(night)}</b>
        <span class="tag brass figures" role="timer">
          {countdown(night, useNow(clock, 1000))}
        </span>
      </p>
      {elsewhere && <p class="muted small">{elsewhere}</p>}
    </div>
  );
}

/** Older browsers can't list the zones, and the field then takes a typed one. */
const knownZones = (): string[] =>
  (Intl as { supportedValuesOf?: (key: string) => string[] }).supportedValuesOf?.("timeZone") ?? [];

const cancelLabel = ({ weekly }: GameNight): string =>
  weekly ? t`Cancel all nights` : t`Cancel the night`;

function Plan({ group: { id, night, now }, onChange, onClose }: DialogProps) {
  const [typedStart, typedZone] = [draft(`night of ${id}`), draft(`time zone of ${id}`)];
  const start = typedStart.value ?? night?.local_start.slice(0, 16) ?? nextEvening(now);
  const zone = typedZone.value ?? night?.time_zone ?? ownZone();
  const [weekly, setWeekly] = useState(night?.weekly ?? false);
  const [cancelling, setCancelling] = useState(false);
  async function send(method: "POST" | "DELETE", body?: object): Promise<void> {
    await request(method, `/groups/${id}/night`, body);
    typedStart.value = typedZone.value = null;
    onChange();
    onClose();
  }
  const saving = useAction(() => send("POST", { local_start: start, time_zone: zone, weekly }));
  if (night && cancelling) {
    return (
      <Ask
        title={night.weekly ? t`Cancel all nights?` : t`Cancel the night?`}
        yes={cancelLabel(night)}
        no={t({ message: "Keep", comment: "Button: don't cancel the game night." })}
        look="danger"
        onYes={() => send("DELETE")}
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

function Subscribe({ group, owner, onChange, onClose }: DialogProps & { owner: boolean }) {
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
        onYes={() => request("POST", `/groups/${group.id}/calendar`).then(onChange)}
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
