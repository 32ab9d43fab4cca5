import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { destination } from "../../browser/paths";
import { preferences } from "../../browser/preferences";
import { navigate } from "../../browser/router";
import { toast } from "../../browser/toast";

/** `pathFor` says where the typed text leads, or gives null if it is not a code. */
export function JoinForm({ action = t`Join`, pathFor = destination }) {
  const [text, setText] = useState("");
  function onSubmit(event: Event): void {
    event.preventDefault();
    const path = pathFor(text);
    if (path?.includes("#")) location.assign(path);
    else if (path) navigate(path);
    else toast(t`A room's code has nine letters and digits, like BCD-234-XYZ.`);
  }
  return (
    <form class="row join" data-masked={preferences.streamer.value} onSubmit={onSubmit}>
      <input
        class="input"
        aria-label={t`Room code or link`}
        placeholder={t`Code or link`}
        autocomplete="off"
        autocapitalize="characters"
        spellcheck={false}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <button type="submit" class="button">
        {action}
      </button>
    </form>
  );
}
