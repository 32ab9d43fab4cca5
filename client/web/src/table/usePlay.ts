// The one path from any input to `onMoves`, with what the player is told on the way.
import { type ReadonlySignal, useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Game } from "../engine/game";
import { IllegalMove, type Move, parseTransfer } from "../engine/moves";
import { preferences } from "../preferences";
import { playSound } from "../sound";
import { convenientMove } from "./automatic";
import type { Grip, Intent } from "./hand";
import { describeBoard, describeGrip, describeMove, nameGrip } from "./speech";

const CONVENIENCE_DELAY_MS = 140;
const REASON_MS = 2800;

export interface Refusal {
  reason: string;
  grip?: Grip;
}

export interface Play {
  intent: Intent;
  refusal: Refusal | null;
  /** A signal, so that speaking doesn't draw the table again. */
  speech: ReadonlySignal<string>;
  act: (intent: Intent) => void;
  say: (text: string) => void;
}

export function usePlay(game: Game, onMoves?: (moves: Move[]) => void, unaided = false): Play {
  // An intent is about one position, and lapses with it.
  const [pending, setPending] = useState<{ intent: Intent; moves?: readonly Move[] }>({
    intent: {},
  });
  const [refusal, setRefusal] = useState<Refusal | null>(null);
  const speech = useSignal("");
  const active = !!onMoves && !game.won;
  const intent = active && pending.moves === game.moves ? pending.intent : {};

  // A live region is silent if its text is the same, as on a second try of a refused move.
  function say(text: string): void {
    speech.value = speech.peek() === text ? `${text}\u00a0` : text;
  }

  function refuse(reason: string, grip?: Grip): void {
    setRefusal({ reason, grip: grip && { ...grip } });
    say(reason);
    playSound("refusal");
  }

  function act({ move, stuck, ...rest }: Intent): void {
    if (!active) return;
    setPending({ intent: rest, moves: game.moves });
    setRefusal(null);
    if (rest.held) say(describeGrip(game.board, rest.held));
    if (stuck) refuse(`The ${nameGrip(game.board, stuck)} has nowhere to go.`, stuck);
    if (!move) return;
    const next = game.play(move);
    if (next instanceof IllegalMove) refuse(next.reason, parseTransfer(move) ?? undefined);
    else onMoves([move]);
  }

  useEffect(() => {
    if (onMoves)
      say(game.moves.length && speech.peek() ? describeMove(game) : describeBoard(game.board));
  }, [game.moves, game.board.reserve_top, !onMoves]);

  useEffect(() => {
    const timer = refusal && setTimeout(() => setRefusal(null), REASON_MS);
    return () => clearTimeout(timer ?? undefined);
  }, [refusal]);

  // One at a time and after a beat, so the player sees each. They wait while a card is in hand.
  const options = {
    fillGaps: preferences.fillGaps.value,
    sendSafeCards: preferences.sendSafeCards.value,
  };
  const idle = active && !unaided && !intent.held && !intent.aim;
  const convenient = idle ? convenientMove(game, options) : null;
  const latest = useLatest(onMoves);
  useLayoutEffect(() => {
    if (!convenient) return;
    const timer = setTimeout(() => latest.current?.([convenient]), CONVENIENCE_DELAY_MS);
    return () => clearTimeout(timer);
  }, [convenient, game.moves]);

  return { intent, refusal, speech, act, say };
}

/** For timers, which should call the newest callback without starting again. */
export function useLatest<T>(value: T): { current: T } {
  const latest = useRef(value);
  latest.current = value;
  return latest;
}
