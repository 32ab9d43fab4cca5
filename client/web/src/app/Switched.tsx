import { t } from "@lingui/core/macro";
import { sentences } from "../language/format";
import { fullName } from "../language/names";
import { player } from "../net/session";
import { Frame } from "../parts/frame/Frame";
import { Notice } from "../widgets/Notice";

export function nowPlayingAs(): string {
  const name = fullName({ name: player.value?.name ?? "" });
  return t`This browser now plays as ${name}.`;
}

/** Takes a room's place when the browser's player changes, so that nobody is seated unasked. */
export function Switched({ onContinue }: { onContinue: () => void }) {
  const title = t`Your player has changed`;
  return (
    <Frame title={title}>
      <Notice
        title={title}
        text={sentences(nowPlayingAs(), t`You opened this room as somebody else.`)}
      >
        <button type="button" class="button primary" onClick={onContinue}>
          {t`Take a seat`}
        </button>
      </Notice>
    </Frame>
  );
}
