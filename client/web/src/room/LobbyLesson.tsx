import { plural, t } from "@lingui/core/macro";
import { useTitle } from "../parts/frame/Frame";
import { Lesson } from "../parts/lesson/Lesson";

/** Shown in the lobby's place, so the seat's socket stays open and the countdown takes over. */
export function LobbyLesson({ people, onClose }: { people: number; onClose: () => void }) {
  useTitle(t`Lobby`);
  return (
    <Lesson
      onSkip={onClose}
      note={t`Your seat is kept · ${plural(people, { one: "# here", other: "# here" })}`}
    >
      <button type="button" class="button gold" onClick={onClose}>
        {t`Back to the lobby`}
      </button>
    </Lesson>
  );
}
