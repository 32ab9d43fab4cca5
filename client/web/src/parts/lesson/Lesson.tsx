import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { preferences } from "../../browser/preferences";
import { useUndisturbed } from "../../browser/upgrade";
import type { Game } from "../../engine/game";
import type { Move } from "../../engine/moves";
import { Table } from "../table/Table";
import { gameAfter, keysFor, type Step, steps } from "./steps";

const DETOUR_MS = 1200;

interface Props {
  onSkip: () => void;
  /** A line that is shown at every step, such as how many are waiting in the lobby. */
  note?: string;
  /** The buttons that are shown once the lesson is done. */
  children: ComponentChildren;
}

/** The guided deal, filling the window. Any legal move is played, and a stray one is put back. */
export function Lesson({ onSkip, note, children }: Props) {
  const [done, setDone] = useState(0);
  const [detour, setDetour] = useState<Game | null>(null);
  const [strayed, setStrayed] = useState(false);
  const [remark, setRemark] = useState("");
  const planned = useMemo(() => gameAfter(done), [done]);
  const all = steps();
  const step = all[done];
  useUndisturbed();

  function onMoves(moves: Move[]): void {
    const followed = moves[0] === step?.move;
    setStrayed(!followed);
    setDetour(followed ? null : (detour ?? planned).replay(moves).game);
    if (followed) setDone(done + 1);
  }
  useEffect(() => {
    const timer = detour ? setTimeout(setDetour, DETOUR_MS, null) : undefined;
    return () => clearTimeout(timer);
  }, [detour]);
  useEffect(() => {
    if (!step) preferences.lessonSeen.value = true;
  }, [!step]);

  function skip(): void {
    preferences.lessonSeen.value = true;
    onSkip();
  }

  return (
    <main class="lesson on-felt" data-done={!step}>
      <section class="coach" aria-label={t`Lesson`}>
        <header>
          <progress max={all.length} value={done} aria-label={t`Steps done`} />
          {note && <span class="coach-note">{note}</span>}
          {step && (
            <button type="button" class="button quiet small" onClick={skip}>
              {t({ message: "Skip", comment: "Leave the lesson." })}
            </button>
          )}
        </header>
        {step ? (
          <Advice step={step} strayed={strayed} remark={remark} />
        ) : (
          <Ending>{children}</Ending>
        )}
      </section>
      <div class="lesson-table">
        <Table
          game={detour ?? planned}
          onMoves={step && onMoves}
          onRemark={setRemark}
          highlight={detour ? null : step?.move}
          unaided
        />
      </div>
    </main>
  );
}

/**
 * Use this as a `ref` to focus an element, so that a screen reader and the table's keys start
 * there.
 */
const focus = (heading: HTMLElement | null) => heading?.focus();

/** The step's text is always shown. A remark on the learner's move replaces only its last line. */
function Advice({ step, strayed, remark }: { step: Step; strayed: boolean; remark: string }) {
  return (
    <div class="coach-words" aria-live="polite">
      <h1 tabIndex={-1} ref={focus}>
        {step.title}
      </h1>
      <p>{step.rule}</p>
      <p class="coach-task">{step.task}</p>
      {remark ? (
        <p class="coach-how reason" aria-hidden="true">
          {remark}
        </p>
      ) : strayed ? (
        <p class="coach-how reason">{t`That's fine in a real game. Try the lit move.`}</p>
      ) : (
        <How move={step.move} />
      )}
    </div>
  );
}

function How({ move }: { move: Move }) {
  const [first, second] = keysFor(move);
  return (
    <p class="coach-how">
      {second ? (
        <Trans comment="Touch screens hide the part about keys.">
          Tap or drag it
          <span>
            , or press <kbd>{first}</kbd> then <kbd>{second}</kbd>
          </span>
        </Trans>
      ) : (
        <Trans comment="Touch screens hide the part about keys.">
          Tap it
          <span>
            , or press <kbd>{first}</kbd>
          </span>
        </Trans>
      )}
    </p>
  );
}

function Ending({ children }: { children: ComponentChildren }) {
  return (
    <div class="coach-words">
      <h1 tabIndex={-1} ref={focus}>
        {t`That's Canfield`}
      </h1>
      <p>{t`In a race everyone has the same deal. The most cards up wins, and speed breaks a tie.`}</p>
      {children}
    </div>
  );
}
