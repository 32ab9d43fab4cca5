import { t } from "@lingui/core/macro";
import { navigate } from "../../browser/router";
import { createRoom } from "../../net/session";
import { useEnter } from "../../parts/entry/EnterButton";
import { BOT_RACE } from "../../parts/entry/rivals";
import { useTitle } from "../../parts/frame/Frame";
import { Lesson } from "../../parts/lesson/Lesson";
import { PlayedBefore } from "../../parts/player/SignIn";
import type { NewRoom } from "../../wire";

/** The guided deal as a page. It needs no player until it leads into a real game. */
export function LearnPage() {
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
