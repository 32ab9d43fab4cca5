import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { Dialog } from "../../widgets/Dialog";
import { Icon } from "../../widgets/Icon";

export function ReminderButton() {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="button small reminder" onClick={() => setOpen(true)}>
        <Icon name="calendar" />
        {t`Remind me every day`}
      </button>
      {open && <ReminderDialog onClose={() => setOpen(false)} />}
    </>
  );
}

function ReminderDialog({ onClose }: { onClose: () => void }) {
  const [at, setAt] = useState("09:00");
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const subject = t({
    message: "the daily deal",
    comment: "It follows the site's name and a colon in a calendar entry.",
  });
  return (
    <Dialog title={t`A daily reminder`} onClose={onClose}>
      <p>{t`Open the file to add a reminder to your calendar. To stop it, delete it there.`}</p>
      <label class="field">
        <span>{t`Time of day`}</span>
        <input
          class="input"
          type="time"
          value={at}
          onInput={(event) => setAt(event.currentTarget.value)}
        />
      </label>
      {at ? (
        <a
          class="button primary"
          href={`/api/daily/reminder.ics?${new URLSearchParams({ at, zone, subject })}`}
          download
        >
          {t`Download the reminder`}
        </a>
      ) : (
        <button type="button" class="button primary" disabled>
          {t`Download the reminder`}
        </button>
      )}
    </Dialog>
  );
}
