import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { player } from "../../net/session";
import { lazy } from "../../parts/frame/lazy";
import { NextNight } from "../../parts/group/Clubroom";
import { Icon } from "../../widgets/Icon";
import type { Group } from "../../wire";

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
      {night && <NextNight night={night} now={group.now} />}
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
