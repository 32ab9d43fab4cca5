import { Icon, type IconName } from "../../ui/Icon";
import type { Question } from "./Confirm";

interface Props {
  practice: boolean;
  disabled: boolean;
  onHint: () => void;
  onAsk: (question: Question) => void;
}

/** Restart, where the rules allow it. Practice also has hints and new deals. */
export function Tools({ practice, disabled, onHint, onAsk }: Props) {
  const tool = (icon: IconName, label: string, onClick: () => void) => (
    <button type="button" class="button small" disabled={disabled} onClick={onClick}>
      <Icon name={icon} />
      <span>{label}</span>
    </button>
  );
  return (
    <div class="race-tools">
      {practice && tool("bulb", "Hint", onHint)}
      {tool("restart", "Restart", () => onAsk("restart"))}
      {practice && tool("cards", "New deal", () => onAsk("redeal"))}
    </div>
  );
}
