import { useState } from "preact/hooks";
import { createRoom } from "../net/session";
import { HOUSE_BOTS } from "../room/bots";
import { roomPath } from "../room/code";
import { navigate } from "../router";
import { useTitle } from "../ui/Frame";
import { complain } from "../ui/toast";
import type { NewRoom } from "../wire";
import { Lesson } from "./Lesson";

/** The guided deal as a page. It needs no player until it leads into a real game. */
export function Learn() {
  useTitle("Learn in a minute");
  const [busy, setBusy] = useState(false);
  const enter = (options: Partial<NewRoom>) => () => {
    setBusy(true);
    createRoom(options)
      .then(({ code }) => navigate(roomPath(code)), complain)
      .finally(() => setBusy(false));
  };
  return (
    <Lesson onSkip={() => navigate("/")}>
      <button
        type="button"
        class="button gold"
        disabled={busy}
        onClick={enter({ bots: HOUSE_BOTS, start: true })}
      >
        Race bots
      </button>
      <button type="button" class="button" disabled={busy} onClick={enter({ practice: true })}>
        Practice
      </button>
      <a class="button quiet" href="/">
        Home
      </a>
    </Lesson>
  );
}
