import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Game } from "../engine/game";
import type { Move } from "../engine/moves";
import { preferences } from "../preferences";
import { Table } from "../table/Table";
import { useUndisturbed } from "../upgrade";
import { gameAfter, keysFor, STEPS, type Step } from "./steps";
import "./learn.css";

const DETOUR_MS = 1200;
const STRAYED = "That's fine in a real game. Try the lit move.";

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
  const step = STEPS[done];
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
  }, [step]);

  function skip(): void {
    preferences.lessonSeen.value = true;
    onSkip();
  }

  return (
    <main class="lesson on-felt">
      <section class="coach" aria-label="Lesson">
        <header>
          <progress max={STEPS.length} value={done} aria-label="Steps done" />
          {note && <span class="coach-note">{note}</span>}
          {step && (
            <button type="button" class="button quiet small" onClick={skip}>
              Skip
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

/** The teaching always stays. Only the last line gives way to news of the learner's own moves. */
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
        <p class="coach-how reason">{STRAYED}</p>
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
      {second ? "Tap or drag it" : "Tap it"}
      <span>
        , or press <kbd>{first}</kbd>{" "}
        {second && (
          <>
            then <kbd>{second}</kbd>
          </>
        )}
      </span>
    </p>
  );
}

function Ending({ children }: { children: ComponentChildren }) {
  return (
    <div class="coach-words">
      <h1 tabIndex={-1} ref={focus}>
        That's Canfield
      </h1>
      <p>In a race everyone has the same deal. The most cards up wins, and speed breaks a tie.</p>
      <div class="row">{children}</div>
    </div>
  );
}
