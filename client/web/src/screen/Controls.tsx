import { media } from "../media";
import { preferences } from "../preferences";

const isFullScreen = media("(display-mode: fullscreen)");

/** The streamer switch is here too, because another device doesn't share the host's options. */
export function Controls() {
  const { streamer } = preferences;
  function toggleStreamer(): void {
    streamer.value = !streamer.value;
  }
  return (
    <div class="big-controls row" data-tucked-away={isFullScreen.value}>
      <button type="button" class="button quiet" onClick={toggleStreamer}>
        {streamer.value ? "Show the invitation" : "Hide the invitation"}
      </button>
      {document.fullscreenEnabled && (
        <button type="button" class="button quiet" onClick={toggleFullScreen}>
          {isFullScreen.value ? "Leave full screen" : "Full screen"}
        </button>
      )}
    </div>
  );
}

function toggleFullScreen(): void {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}
