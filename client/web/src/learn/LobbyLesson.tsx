import { useTitle } from "../ui/Frame";
import { Lesson } from "./Lesson";

/** Shown in the lobby's place, so the seat's socket stays open and the countdown takes over. */
export function LobbyLesson({ people, onClose }: { people: number; onClose: () => void }) {
  useTitle("Lobby");
  return (
    <Lesson onSkip={onClose} note={`Your seat is kept · ${people} here`}>
      <button type="button" class="button gold" onClick={onClose}>
        Back to the lobby
      </button>
    </Lesson>
  );
}
