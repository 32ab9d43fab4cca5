import { t } from "@lingui/core/macro";
import { preferences } from "../../browser/preferences";
import { navigate } from "../../browser/router";
import { request } from "../../net/api";
import { isNewGuest, player } from "../../net/session";
import { useAnswer } from "../../net/useAnswer";
import { IconButton } from "../../widgets/Icon";

/** Shown until the guided deal has been done, skipped or turned down, or the player has won. */
export function LessonOffer({ onAccept = () => navigate("/learn") }: { onAccept?: () => void }) {
  const seen = preferences.lessonSeen.value;
  const mayHaveWon = !seen && !!player.value && !isNewGuest.value;
  useAnswer(async () => {
    const profile = mayHaveWon && (await request("GET", "/api/players/me/profile"));
    if (profile && profile.wins + profile.completed) decline();
  }, [mayHaveWon]);
  if (seen) return null;
  function decline(): void {
    preferences.lessonSeen.value = true;
  }
  return (
    <aside class="lesson-offer" aria-label={t`Guided deal`}>
      <p>
        <b>{t`New to Canfield?`}</b> <span>{t`It takes one minute.`}</span>
      </p>
      <button type="button" class="button primary" onClick={onAccept}>
        {t({ message: "Learn", comment: "A button that starts the guided deal." })}
      </button>
      <IconButton icon="close" label={t`I know the game`} onClick={decline} />
    </aside>
  );
}
