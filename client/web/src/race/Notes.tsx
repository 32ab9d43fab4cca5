import { plural, t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { type ReadonlySignal, useComputed } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { Game } from "../engine/game";
import { type Move, UNDO } from "../engine/moves";
import { automaticFinish } from "../parts/table/automatic";
import type { DeadEnd } from "../parts/table/deadEnd";
import type { Question } from "./Confirm";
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
  const moves = wayBack?.length ?? 0;
  return (
    <p class="callout">
      <span>{text}</span>
      {wayBack && (
        <button type="button" class="button small" onClick={() => onMoves(wayBack)}>
          {plural(moves, { one: "Undo # move", other: "Undo # moves" })}
        </button>
      )}
    </p>
  );
}

/** Says why the table doesn't offer to play out a win, at the time when it would. */
export function ByHandNote({ game }: { game: ReadonlySignal<Game | null> }) {
  const due = useComputed(() => !!game.value && !!automaticFinish(game.value.board)).value;
  return due ? (
    <p class="callout">{t`With head starts, the last cards go up by hand too.`}</p>
  ) : null;
}

interface DeadEndProps {
  deadEnd: ReadonlySignal<DeadEnd | null>;
  mayRestart: boolean;
  /** Whether other people are still racing, so that there will be something to watch. */
  othersRacing: boolean;
  onMoves: (moves: Move[]) => void;
  onAsk: (question: Question) => void;
  /** In practice, a hint can lead further back than the dead end's own undos. */
  onHint?: () => void;
}

/** Tells the player of a dead end, and offers only what can help. */
export function DeadEndNote(props: DeadEndProps) {
  const { mayRestart, othersRacing, onMoves, onAsk, onHint } = props;
  if (!props.deadEnd.value) return null;
  const { undos, restartHelps } = props.deadEnd.value;
  const offer = (label: ComponentChildren, onClick: () => void) => (
    <button type="button" class="button small" onClick={onClick}>
      <span>{label}</span>
    </button>
  );
  return (
    <p class="callout dead-end">
      <span>
        <Trans comment="A small screen hides the tagged part.">
          Dead end<span class="if-wide">: no move can raise your score</span>.
        </Trans>
      </span>
      <span class="dead-end-offers">
        {undos > 0 && offer(t`Undo it`, () => onMoves(Array(undos).fill(UNDO)))}
        {!undos && restartHelps && onHint && offer(t`Get a hint`, onHint)}
        {restartHelps &&
          mayRestart &&
          offer(t({ message: "Restart", comment: "Button: start the same deal over." }), () =>
            onAsk("restart"),
          )}
        {offer(
          othersRacing ? (
            <Trans comment="A small screen hides the tagged part.">
              Finish<span class="if-wide"> and watch</span>
            </Trans>
          ) : (
            t({ message: "Finish", context: "verb" })
          ),
          () => onAsk("finish"),
        )}
      </span>
    </p>
  );
}
