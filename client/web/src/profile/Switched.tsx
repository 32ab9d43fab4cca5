import { player } from "../net/session";
import { Frame } from "../ui/Frame";
import { Notice } from "../ui/Notice";
import { fullName } from "../ui/namesakes";

const TITLE = "Your player has changed";

export const nowPlayingAs = (): string =>
  `This browser now plays as ${fullName({ name: player.value?.name ?? "" })}`;

/** Takes a room's place when the browser's player changes, so that nobody is seated unasked. */
export function Switched({ onContinue }: { onContinue: () => void }) {
  return (
    <Frame title={TITLE}>
      <Notice title={TITLE} text={`${nowPlayingAs()}. You opened this room as somebody else.`}>
        <button type="button" class="button primary" onClick={onContinue}>
          Take a seat
        </button>
      </Notice>
    </Frame>
  );
}
