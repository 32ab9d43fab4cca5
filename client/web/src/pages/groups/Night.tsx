import { t } from "@lingui/core/macro";
import { useMemo, useState } from "preact/hooks";
import { player } from "../../net/session";
import { lazy } from "../../parts/frame/lazy";
import { Icon } from "../../widgets/Icon";
import { serverClock, useNow } from "../../widgets/time";
import type { GameNight, Group } from "../../wire";
import { countdown, groupTime, nightName } from "./when";

interface Props {
  group: Group;
  onChange: () => void;
}

const Plan = lazy(async () => (await import("./NightDialogs")).Plan);
const Subscribe = lazy(async () => (await import("./NightDialogs")).Subscribe);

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
