import { useLayoutEffect, useState } from "preact/hooks";
import { preferences } from "../preferences";
import { screenPath, typedCode } from "../room/code";
import { address, navigate } from "../router";
import { Frame } from "../ui/Frame";
import { Notice } from "../ui/Notice";
import type { Problem } from "../wire";
import { takeHandedCode } from "./handover";

const ASKING = "Type the code from a room's invitation, and this screen will follow that room.";
const NOT_A_CODE = "A room's code has nine letters and digits, like BCD-234-XYZ.";

/** Asks for a room's code, which is less to type with a TV's remote than a whole address. */
export function WhichRoom({ trouble }: { trouble?: Problem }) {
  const [text, setText] = useState("");
  const [mistyped, setMistyped] = useState(false);
  useLayoutEffect(() => {
    const code = takeHandedCode();
    if (code) navigate(screenPath(code), { replace: true });
  }, []);
  function onSubmit(event: Event): void {
    event.preventDefault();
    const code = typedCode(text);
    setMistyped(!code);
    if (!code) return;
    // Going to the address that is open already would not ask the server again.
    if (screenPath(code) === address.peek()) location.reload();
    else navigate(screenPath(code));
  }
  const problem = mistyped ? NOT_A_CODE : trouble?.message;
  return (
    <Frame title="Big screen">
      <Notice title="The big screen" text={ASKING}>
        <form class="row join" data-masked={preferences.streamer.value} onSubmit={onSubmit}>
          <input
            class="input"
            aria-label="Room code"
            placeholder="Room code"
            autocomplete="off"
            autocapitalize="characters"
            spellcheck={false}
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
          <button type="submit" class="button primary">
            Show
          </button>
        </form>
        {problem && (
          <p class="failure big-problem" role="alert">
            {problem}
          </p>
        )}
      </Notice>
    </Frame>
  );
}
