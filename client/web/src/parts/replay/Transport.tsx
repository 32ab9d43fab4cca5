import { t } from "@lingui/core/macro";
import { useEffect } from "preact/hooks";
import { number } from "../../language/format";
import { shortcutFor } from "../table/shortcuts";
import { type Playback, SPEEDS } from "./playback";

const LEAP_MS = 10_000;
const GLYPHS = {
  play: "M7 4v16l13-8z",
  pause: "M6 4h4.5v16H6zM13.5 4H18v16h-4.5z",
  back: "M6 5h2.5v14H6zM19 5v14l-10-7z",
  on: "M15.5 5H18v14h-2.5zM5 5v14l10-7z",
};

interface Props {
  playback: Playback;
  /** Describes the playhead's position in words. */
  describe: (ms: number) => string;
}

/** Play, pause, step, scrub and speed, with their keys. It stops the playback as it leaves. */
export function Transport({ playback, describe }: Props) {
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => press(playback, event) && event.preventDefault();
    addEventListener("keydown", onKey);
    return () => {
      removeEventListener("keydown", onKey);
      playback.pause();
    };
  }, [playback]);
  const playing = playback.playing.value;
  return (
    <fieldset class="transport" aria-label={t`Playback`}>
      <Control glyph="back" label={t`Previous move`} keys="←" onClick={() => playback.step(-1)} />
      <Control
        glyph={playing ? "pause" : "play"}
        label={
          playing
            ? t({ message: "Pause", context: "playback" })
            : t({ message: "Play", context: "playback" })
        }
        keys={t({ message: "Space", context: "keyboard key" })}
        look="primary"
        onClick={() => playback.toggle()}
      />
      <Control glyph="on" label={t`Next move`} keys="→" onClick={() => playback.step(1)} />
      <Scrubber playback={playback} describe={describe} />
      <select
        class="input"
        aria-label={t`Speed`}
        title={t`Speed (− and +)`}
        value={playback.speed.value}
        onChange={(event) => {
          playback.speed.value = Number(event.currentTarget.value);
        }}
      >
        {SPEEDS.map((speed) => (
          <option key={speed} value={speed}>
            {number(speed)}×
          </option>
        ))}
      </select>
    </fieldset>
  );
}

interface ControlProps {
  glyph: keyof typeof GLYPHS;
  label: string;
  keys: string;
  look?: string;
  onClick: () => void;
}

function Control({ glyph, label, keys, look = "quiet", onClick }: ControlProps) {
  const title = `${label} (${keys})`;
  return (
    <button type="button" class={`button ${look}`} aria-label={label} {...{ title, onClick }}>
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={GLYPHS[glyph]} />
      </svg>
    </button>
  );
}

function Scrubber({ playback, describe }: Props) {
  const ms = playback.ms.value;
  return (
    <>
      <input
        type="range"
        aria-label={t({ message: "Playhead", comment: "The slider for the position in a replay." })}
        aria-valuetext={describe(ms)}
        max={Math.ceil(playback.duration)}
        value={Math.ceil(ms)}
        onInput={(event) => playback.pauseAt(event.currentTarget.valueAsNumber)}
      />
      <span class="transport-time figures">
        <b>{describe(ms)}</b> / {describe(playback.duration)}
      </span>
    </>
  );
}

/** Returns whether the key was handled. Keys that a focused field or button uses are left to it. */
function press(playback: Playback, event: KeyboardEvent): boolean {
  const target = event.target as Element;
  if (target.closest("dialog, select, input:not([type=range])")) return false;
  const move = (direction: 1 | -1) => () =>
    event.shiftKey
      ? playback.seek(playback.ms.value + direction * LEAP_MS)
      : playback.step(direction);
  const action = shortcutFor(event, {
    arrowleft: move(-1),
    arrowright: move(1),
    " ": target.closest("button, summary") ? undefined : () => playback.toggle(),
    home: () => playback.pauseAt(0),
    end: () => playback.pauseAt(Infinity),
    "+": () => playback.changeSpeed(1),
    "=": () => playback.changeSpeed(1),
    "-": () => playback.changeSpeed(-1),
  });
  action?.();
  return !!action;
}
