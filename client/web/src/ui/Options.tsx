import type { Signal } from "@preact/signals";
import { preferences, THEMES } from "../preferences";
import { SHORTCUTS } from "../table/keys";
import { Choices, Switch } from "./Choices";
import { Dialog } from "./Dialog";

const SWITCHES: [option: Signal<boolean>, label: string, note?: string][] = [
  [preferences.sound, "Sound"],
  [preferences.fillGaps, "Fill gaps for me", "The reserve's top card goes into an empty column."],
  [
    preferences.sendSafeCards,
    "Send safe cards up",
    "Only when no card can need to lie on them, and never from the waste. Base cards wait for you, since the last rank builds on them.",
  ],
  [preferences.fourColours, "Four-colour suits"],
  [preferences.leftHanded, "Left-handed table"],
];

export function Options({
  onClose,
  onShortcuts,
}: {
  onClose: () => void;
  onShortcuts: () => void;
}) {
  const { theme } = preferences;
  return (
    <Dialog title="Options" onClose={onClose}>
      <Choices label="Theme" options={THEMES} value={theme.value} onChange={setter(theme)} />
      {SWITCHES.map(([option, label, note]) => (
        <Switch key={label} label={label} note={note} on={option.value} onChange={setter(option)} />
      ))}
      <StreamerSwitch />
      <button type="button" class="button" onClick={onShortcuts}>
        Keyboard shortcuts
      </button>
    </Dialog>
  );
}

export function StreamerSwitch() {
  return (
    <Switch
      label="Streamer mode"
      note="Keeps the invitation off the screen and out of the address bar."
      on={preferences.streamer.value}
      onChange={setter(preferences.streamer)}
    />
  );
}

export function Shortcuts({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose}>
      <ShortcutList />
    </Dialog>
  );
}

export function ShortcutList() {
  return (
    <dl class="shortcuts">
      {SHORTCUTS.map(({ keys, does }) => [
        <dt key={keys}>
          {keys.map((key) => (
            <kbd key={key}>{key}</kbd>
          ))}
        </dt>,
        <dd key={does}>{does}</dd>,
      ])}
    </dl>
  );
}

function setter<T>(option: Signal<T>): (value: T) => void {
  return (value) => {
    option.value = value;
  };
}
