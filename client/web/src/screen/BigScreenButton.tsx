import { t } from "@lingui/core/macro";
import { preferences } from "../preferences";
import { screenPath } from "../room/code";
import { handOver } from "./handover";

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
