import type { ReadonlySignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { Move } from "../../engine/moves";
import { count } from "../../ui/format";
import { Icon } from "../../ui/Icon";
import type { ShownHint } from "./useHint";

interface Props {
  /** The table's own line. It is a signal, so that a change draws only the notes again. */
  remark: ReadonlySignal<string>;
  /** The notes, the most pressing first. Each is a `.callout`. */
  children: ComponentChildren;
}

/**
 * The place beside the table that is kept for notes, so that none covers a card. Only the first
 * note is in sight, but a screen reader hears them all.
 */
export function Notes({ remark, children }: Props) {
  return (
    <div class="race-notes on-felt">
      {remark.value && (
        <p class="callout reason" aria-hidden="true">
          {remark.value}
        </p>
      )}
      <div role="status" aria-atomic="false">
        {children}
      </div>
    </div>
  );
}

export function HintNote({ hint, onMoves }: { hint: ShownHint; onMoves: (moves: Move[]) => void }) {
  const { text, wayBack } = hint;
  return (
    <p class="callout">
      <span>{text}</span>
      {wayBack && (
        <button type="button" class="button small" onClick={() => onMoves(wayBack)}>
          Undo {count(wayBack.length, "move")}
        </button>
      )}
    </p>
  );
}

export function FinishOffer({ cards, onClick }: { cards: string; onClick: () => void }) {
  return (
    <p class="callout finish-offer">
      <button type="button" class="button small" onClick={onClick}>
        <Icon name="flag" />
        Finish with {cards}
      </button>
      <span>No card can be played.</span>
    </p>
  );
}
