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
  const way = (label: string, options: Partial<NewRoom>, look = "") => (
    <button
      type="button"
      class={`button ${look}`}
      disabled={busy}
      onClick={() => enter(() => createRoom(options))}
    >
      {label}
    </button>
  );

  return (
    <Lesson onSkip={() => navigate("/")}>
      <div class="row filled">
        {way(t`Race bots`, BOT_RACE, "gold")}
        {way(t`Practice`, { practice: true })}
      </div>
      <fieldset class="field">
        <legend>
          {t({ message: "Easier: draw one", comment: "Draw one is the name of a variant." })}
        </legend>
        <div class="row filled">
          {way(t`Race bots`, { ...BOT_RACE, variant: "draw-one" })}
          {way(t`Practice`, { practice: true, variant: "draw-one" })}
        </div>
      </fieldset>
      <div class="row spread">
        <a class="button quiet small" href="/">
          {t`Home`}
        </a>
        <PlayedBefore to="/" />
      </div>
    </Lesson>
  );
}
