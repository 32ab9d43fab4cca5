import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { sentences } from "../../language/format";
import { deletePlayer, player } from "../../net/session";
import { Ask } from "../../widgets/Ask";
import { Fold } from "../../widgets/Fold";

export function OwnData() {
  const [asking, setAsking] = useState(false);
  return (
    <Fold title={t`Your data`}>
      <p class="muted small">
        {t`The export is one file, with your profile, your matches and every run.`}
      </p>
      <div class="row spread">
        <a class="button" href={`/api/players/me/export?player=${player.value?.id}`} download>
          {t({ message: "Export", context: "verb" })}
        </a>
        <button type="button" class="button danger" onClick={() => setAsking(true)}>
          {t`Delete me`}
        </button>
      </div>
      {asking && (
        <Ask
          title={t`Delete yourself?`}
          yes={t`Delete for good`}
          look="danger"
          onYes={deletePlayer}
          onClose={() => setAsking(false)}
        >
          {sentences(
            t`Your name, streak, profile, chat lines and challenges are erased, you leave your groups, and every device is signed out. Your runs stay in replays, in matches and on leaderboards, your groups' too, as "Anonymous". This can't be undone.`,
            t`The server's backups keep you until newer ones replace them, which takes up to 14 days of it running. A copy that somebody has saved may last longer.`,
          )}
        </Ask>
      )}
    </Fold>
  );
}
