import { t } from "@lingui/core/macro";
import { useRef, useState } from "preact/hooks";
import { chooseEmoji, player } from "../../net/session";
import { Failure, useAction } from "../../widgets/action";

/** These differ in outline and colour, and are old enough for any phone or TV to draw. */
const OFFERED = [..."🦊🐸🐼🐙🦄🐝🐢🦉🐳🌻🍓🍕🚀⚽🎸🌈👑🎈"];

/** A choice is saved at once. A second tap takes it back. */
export function EmojiPicker() {
  const chosen = player.value?.emoji;
  const [typed, setTyped] = useState("");
  const wanted = useRef<string | null>(null);
  const saving = useAction(async () => {
    await chooseEmoji(wanted.current);
    setTyped("");
  });
  const choosing = (emoji: string | null) => (event: Event) => {
    wanted.current = emoji;
    saving.run(event);
  };
  // An emoji that was typed takes the last place.
  const shown = !chosen || OFFERED.includes(chosen) ? OFFERED : [...OFFERED.slice(0, -1), chosen];
  return (
    <fieldset class="field">
      <legend>{t`An emoji to be found by`}</legend>
      <div class="emoji-choices" aria-busy={saving.busy}>
        {shown.map((emoji) => (
          <button
            key={emoji}
            type="button"
            class="button"
            aria-pressed={emoji === chosen}
            onClick={choosing(emoji === chosen ? null : emoji)}
          >
            {emoji}
          </button>
        ))}
      </div>
      <form class="row" onSubmit={choosing(typed)}>
        <input
          class="input"
          aria-label={t`Another emoji`}
          placeholder={t`Another emoji`}
          autocomplete="off"
          required
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <button type="submit" class="button">
          {t`Use`}
        </button>
      </form>
      <Failure of={saving} />
    </fieldset>
  );
}
