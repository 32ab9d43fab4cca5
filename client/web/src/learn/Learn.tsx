import { t } from "@lingui/core/macro";
import { createRoom } from "../net/session";
import { PlayedBefore } from "../profile/PlayedBefore";
import { HOUSE_BOTS } from "../room/bots";
import { useEnter } from "../room/EnterButton";
import { navigate } from "../router";
import { useTitle } from "../ui/Frame";
import type { NewRoom } from "../wire";
import { Lesson } from "./Lesson";

const BOT_RACE = { bots: HOUSE_BOTS, start: true };

/** The guided deal as a page. It needs no player until it leads into a real game. */
export function Learn() {
  useTitle(t`Learn in a minute`);
  const [enter, busy] = useEnter();
  const play = (options: Partial<NewRoom>) => () => enter(() => createRoom(options));

  return (
    <Lesson onSkip={() => navigate("/")}>
      <button type="button" class="button gold" disabled={busy} onClick={play(BOT_RACE)}>
        {t`Race bots`}
      </button>
      <button
        type="button"
        class="button"
        disabled={busy}
        onClick={play({ ...BOT_RACE, variant: "draw-one" })}
      >
        {t({ message: "Easier: draw one", comment: "Draw one is the name of a variant." })}
      </button>
      <button type="button" class="button" disabled={busy} onClick={play({ practice: true })}>
        {t`Practice`}
      </button>
      <a class="button quiet" href="/">
        {t`Home`}
      </a>
      <PlayedBefore to="/" />
    </Lesson>
  );
}
