import { t } from "@lingui/core/macro";
import type { Signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { preferences, THEMES } from "../../browser/preferences";
import names from "../../language/languages.json";
import { LANGUAGES } from "../../language/matching";
import { Choices, Select, Switch } from "../../widgets/Choices";
import { Dialog } from "../../widgets/Dialog";
import { IconButton } from "../../widgets/Icon";
import { isTaken, shortcuts } from "../table/keys";
import { shortcutFor } from "../table/shortcuts";

/** Opens the options. While it is on the page, `?` opens the shortcuts. */
export function OptionsButton() {
  const [open, setOpen] = useState<"options" | "shortcuts" | null>(null);
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      if (!isTaken(event) && shortcutFor(event, { "?": true })) setOpen("shortcuts");
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);
  const close = () => setOpen(null);
  return (
    <>
      <IconButton icon="sliders" label={t`Options`} onClick={() => setOpen("options")} />
      {open === "options" && (
        <OptionsDialog onClose={close} onShortcuts={() => setOpen("shortcuts")} />
      )}
      {open === "shortcuts" && <Shortcuts onClose={close} />}
    </>
  );
}

const switches = (): [option: Signal<boolean>, label: string, note?: string][] => [
  [preferences.largePrint, t`Large-print cards`],
  [preferences.sound, t`Sound`],
  [preferences.fillGaps, t`Fill gaps for me`, t`The reserve's top card goes into an empty column.`],
  [
    preferences.sendSafeCards,
    t`Send safe cards up`,
    t`Only when no card can need to lie on them, and never from the waste. Base cards wait for you, since the last rank builds on them.`,
  ],
  [preferences.fourColours, t`Four-colour suits`],
  [preferences.leftHanded, t`Left-handed table`],
];

export function OptionsDialog({
  onClose,
  onShortcuts,
}: {
  onClose: () => void;
  onShortcuts: () => void;
}) {
  const { theme } = preferences;
  const themes = { system: t`System`, light: t`Light`, dark: t`Dark` };
  return (
    <Dialog title={t`Options`} onClose={onClose}>
      <LanguageChoice />
      <Choices
        label={t`Theme`}
        describe={(choice) => themes[choice]}
        options={THEMES}
        value={theme.value}
        onChange={setter(theme)}
      />
      {switches().map(([option, label, note]) => (
        <Switch key={label} label={label} note={note} on={option.value} onChange={setter(option)} />
      ))}
      <StreamerSwitch />
      <button type="button" class="button" onClick={onShortcuts}>
        {t`Keyboard shortcuts`}
      </button>
    </Dialog>
  );
}

/** Each language is named in itself, so that whoever can't read the page can find theirs. */
function LanguageChoice() {
  const { language } = preferences;
  return (
    <div class="field">
      <span aria-hidden="true">{t`Language`}</span>
      <Select
        label={t`Language`}
        options={["browser", ...LANGUAGES] as const}
        value={language.value}
        onChange={setter(language)}
        describe={(choice) => (choice === "browser" ? t`Same as the browser` : names[choice])}
      />
    </div>
  );
}

export function StreamerSwitch() {
  return (
    <Switch
      label={t`Streamer mode`}
      note={t`Keeps the invitation off the screen and out of the address bar.`}
      on={preferences.streamer.value}
      onChange={setter(preferences.streamer)}
    />
  );
}

export function Shortcuts({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title={t`Keyboard shortcuts`} onClose={onClose}>
      <ShortcutList />
    </Dialog>
  );
}

export function ShortcutList() {
  return (
    <dl class="shortcuts">
      {shortcuts().map(({ keys, does }) => [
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
