import { preferences } from "../preferences";
import { navigate } from "../router";
import { IconButton } from "../ui/Icon";
import "./learn.css";

/** Shown until the guided deal has been done, skipped or turned down. */
export function LessonOffer({ onAccept = () => navigate("/learn") }: { onAccept?: () => void }) {
  if (preferences.lessonSeen.value) return null;
  function decline(): void {
    preferences.lessonSeen.value = true;
  }
  return (
    <aside class="lesson-offer" aria-label="Guided deal">
      <p>
        <b>New to Canfield?</b> <span>It takes one minute.</span>
      </p>
      <button type="button" class="button primary" onClick={onAccept}>
        Learn
      </button>
      <IconButton icon="close" label="I know the game" onClick={decline} />
    </aside>
  );
}
