import { t } from "@lingui/core/macro";
import { media } from "../../browser/media";
import { preferences } from "../../browser/preferences";
import { soundIsOn, toggleSound } from "./Sounds";

const isFullScreen = media("(display-mode: fullscreen)");

/** The streamer switch is here too, because another device doesn't share the host's options. */
export function Controls() {
  const { streamer } = preferences;
  function toggleStreamer(): void {
    streamer.value = !streamer.value;
  }
  return (
    <div class="big-controls row" data-tucked-away={isFullScreen.value}>
      <button
        type="button"
        class={`button ${soundIsOn.value ? "quiet" : "gold"}`}
        onClick={toggleSound}
      >
        {soundIsOn.value ? t`Turn the sound off` : t`Turn the sound on`}
      </button>
      <button type="button" class="button quiet" onClick={toggleStreamer}>
        {streamer.value ? t`Show the invitation` : t`Hide the invitation`}
      </button>
      {document.fullscreenEnabled && (
        <button type="button" class="button quiet" onClick={toggleFullScreen}>
          {isFullScreen.value ? t`Leave full screen` : t`Full screen`}
        </button>
      )}
    </div>
  );
}

function toggleFullScreen(): void {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}
