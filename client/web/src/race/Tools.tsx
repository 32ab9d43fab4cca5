import { t } from "@lingui/core/macro";
import { Icon, type IconName } from "../widgets/Icon";
import type { RoomPolicy } from "../wire";
import type { Question } from "./Confirm";

interface Props {
  policy: RoomPolicy;
  disabled: boolean;
  onHint: () => void;
  onAsk: (question: Question) => void;
}

/** Restart, where the rules allow it. Practice also has hints and new deals. */
export function Tools({ policy, disabled, onHint, onAsk }: Props) {
  const mayRedeal = policy.seats === 1 && !policy.one_round;
  const tool = (icon: IconName, label: string, onClick: () => void) => (
    <button type="button" class="button small" disabled={disabled} onClick={onClick}>
      <Icon name={icon} />
      <span>{label}</span>
    </button>
  );
  return (
    <div class="race-tools">
      {policy.hints && tool("bulb", t`Hint`, onHint)}
      {tool(
        "restart",
        t({ message: "Restart", comment: "Button: start the same deal over." }),
        () => onAsk("restart"),
      )}
      {mayRedeal && tool("cards", t`New deal`, () => onAsk("redeal"))}
    </div>
  );
}
