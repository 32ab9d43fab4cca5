import { t } from "@lingui/core/macro";
import { useLayoutEffect } from "preact/hooks";
import { screenPath, typedCode } from "../../browser/paths";
import { navigate } from "../../browser/router";
import { takeHandedCode } from "../../parts/entry/BigScreenButton";
import { JoinForm } from "../../parts/entry/JoinForm";
import { Frame } from "../../parts/frame/Frame";
import { Notice } from "../../widgets/Notice";
import type { Problem } from "../../wire";

/** Asks for a room's code, which is less to type with a TV's remote than a whole address. */
export function WhichRoom({ trouble }: { trouble?: Problem }) {
  useLayoutEffect(() => {
    const code = takeHandedCode();
    if (code) navigate(screenPath(code), { replace: true });
  }, []);
  return (
    <Frame title={t`Big screen`}>
      <Notice
        title={t`The big screen`}
        text={t`Type the code from a room's invitation, and this screen will follow that room.`}
      >
        {trouble && (
          <p class="failure big-problem" role="alert">
            {trouble.message}
          </p>
        )}
        <JoinForm action={t({ message: "Show", context: "verb" })} pathFor={screenFor} />
      </Notice>
    </Frame>
  );
}

function screenFor(text: string): string | null {
  const code = typedCode(text);
  return code && screenPath(code);
}
