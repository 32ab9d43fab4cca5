import { t } from "@lingui/core/macro";
import { screenPath } from "../../browser/paths";
import { preferences } from "../../browser/preferences";
import { readShared, writeShared } from "../../browser/storage";

/** Opens the big screen in a new tab, so that this one keeps its seat. */
export function BigScreenButton({ code }: { code: string }) {
  const hidden = preferences.streamer.value;
  const onClick = hidden ? () => handOver(code) : undefined;
  return (
    <a
      class="button small"
      href={hidden ? "/screen" : screenPath(code)}
      target="_blank"
      rel="noopener"
      onClick={onClick}
      onAuxClick={onClick}
    >
      {t`Big screen`}
    </a>
  );
}

/**
 * Passes a room's code to the big screen's new tab. A streamer's link can't hold the code, because
 * the browser shows a link's address on hover and while its page loads.
 */
const KEY = "canfield.bigScreen";

const handOver = (code: string): void => writeShared(KEY, code);

/** A code can be taken only once. */
export function takeHandedCode(): string | null {
  const code = readShared(KEY) ?? null;
  writeShared(KEY, null);
  return code;
}
