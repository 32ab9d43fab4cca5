import type { RoomConnection } from "../net/room";
import { navigate } from "../router";
import { Dialog } from "../ui/Dialog";
import { count } from "../ui/format";
import { useAfter } from "../ui/useAfter";

const PATIENCE_MS = 700;

/** Shown if the server is slow to hear that the player is leaving. */
export function Leaving({ connection }: { connection: RoomConnection }) {
  const unsent = connection.own.unsent.value;
  const stored = count(connection.standing.value?.cards ?? 1, "card");
  if (!useAfter(PATIENCE_MS)) return null;
  return (
    <Dialog title="Waiting for the connection" onClose={() => connection.stay()}>
      <p>
        {unsent
          ? `The server has yet to confirm ${unsent === 1 ? "your last move" : `your last ${unsent} moves`}. So far it has confirmed only ${stored}. `
          : "The server has yet to confirm that you have left. "}
        This tab keeps trying, even from the home page.
        {unsent > 0 && " If you close it, open the room again before the round ends."}
      </p>
      <div class="row spread">
        <button type="button" class="button" onClick={() => connection.stay()}>
          {unsent ? "Stay" : "Try to stay"}
        </button>
        <button type="button" class="button primary" onClick={() => navigate("/")}>
          Go home
        </button>
      </div>
    </Dialog>
  );
}
