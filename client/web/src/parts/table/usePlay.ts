// The one path from any input to `onMoves`, with what the player is told on the way.
import { t } from "@lingui/core/macro";
import { type ReadonlySignal, useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { preferences } from "../../browser/preferences";
import { playSound } from "../../browser/sound";
import { PART_OF_COLUMN } from "../../engine/board";
import type { Game } from "../../engine/game";
import { IllegalMove, type Move, parseTransfer, type Transfer } from "../../engine/moves";
import { sentences } from "../../language/format";
import { convenientMove } from "./automatic";
import { whyIllegal } from "./faults";
import { type Grip, type Intent, lifts } from "./hand";
import { describeBoard, describeChoice, describeGrip, describeMove, nameGrip } from "./speech";

const CONVENIENCE_DELAY_MS = 140;
const REASON_MS = 2800;

interface Refusal {
  reason: string;
  grip?: Grip;
}

export interface Play {
  intent: Intent;
  /** The cards that a hint or a lesson says to move, and where to. */
  lit: Transfer | null;
  refusal: Refusal | null;
  /** A signal, so that speaking doesn't draw the table again. */
  speech: ReadonlySignal<string>;
  act: (intent: Intent) => void;
  /** Shows why a tap did nothing. It makes no sound, and any choice in hand stays as it is. */
  ignore: (reason: string, grip?: Grip) => void;
  say: (text: string) => void;
}

interface Pending {
  intent: Intent;
  moves?: readonly Move[];
  highlight?: Move | null;
}

export interface PlayProps {
  game: Game;
  /** Gets legal moves, and should play them on `game` at once. Without it the table is read-only. */
  onMoves?: (moves: Move[]) => void;
  /**
   * Gets a line for the page to show beside the table, such as why a move was refused, and then
   * an empty one. The table tells screen readers itself.
   */
  onRemark?: (text: string) => void;
  /** A move to point out: for hints, reviews and lessons. A tap on its card plays it. */
  highlight?: Move | null;
  /** For lessons: the player's options make no moves. */
  unaided?: boolean;
}

export function usePlay({ game, onMoves, onRemark, highlight, unaided }: PlayProps): Play {
  // An intent is about one position, and lapses with it or when a hint arrives.
  const [pending, setPending] = useState<Pending>({ intent: {} });
  const [refusal, setRefusal] = useState<Refusal | null>(null);
  const speech = useSignal("");
  const active = !!onMoves && !game.won;
  const current = pending.moves === game.moves && pending.highlight === highlight;
  const intent = active && current ? pending.intent : {};

  // A live region is silent if its text is the same, as on a second try of a refused move.
  function say(text: string): void {
    speech.value = speech.peek() === text ? `${text}\u00a0` : text;
  }

  function ignore(reason: string, grip?: Grip): void {
    setRefusal({ reason, grip: grip && { ...grip } });
  }

  function refuse(reason: string, grip?: Grip): void {
    ignore(reason, grip);
    say(reason);
    playSound("refusal");
  }

  function act({ move, stuck, ...rest }: Intent): void {
    if (!active) return;
    setPending({ intent: rest, moves: game.moves, highlight });
    setRefusal(null);
    if (rest.reminded) refuse(describeChoice(game.board, rest), rest.held);
    else if (rest.held && rest.skipped)
      say(sentences(whyIllegal(PART_OF_COLUMN), describeGrip(game.board, rest.held)));
    else if (rest.held) say(describeGrip(game.board, rest.held));
    else if (rest.aim) say(describeChoice(game.board, rest));
    else if (intent.held && !move) {
      const card = nameGrip(game.board, intent.held);
      say(
        t({
          message: `Put the ${card} back.`,
          comment: "Says what has just happened. It is not an order.",
        }),
      );
    }
    if (stuck) {
      const card = nameGrip(game.board, stuck);
      refuse(
        lifts(game.board, stuck) ? t`The ${card} has nowhere to go.` : whyIllegal(PART_OF_COLUMN),
        stuck,
      );
    }
    if (!move) return;
    const next = game.play(move);
    if (next instanceof IllegalMove) refuse(whyIllegal(next), parseTransfer(move) ?? undefined);
    else onMoves([move]);
  }

  // A page may take `onMoves` away at the win, which must still be spoken.
  const spoken = useRef({ game, before: game });
  useEffect(() => {
    const last = spoken.current;
    const before = last.game.seq === game.seq ? last.before : last.game;
    spoken.current = { game, before };
    const hasSpoken = !!speech.peek();
    if (!onMoves && !(hasSpoken && game.won)) return;
    say(game.seq && hasSpoken ? describeMove(game, before) : describeBoard(game.board));
  }, [game.moves, game.board.reserve_top, !onMoves]);

  const remark = refusal?.reason ?? describeChoice(game.board, intent);
  useLayoutEffect(() => {
    onRemark?.(remark);
    return () => onRemark?.("");
  }, [remark]);

  useEffect(() => {
    const timer = refusal && setTimeout(() => setRefusal(null), REASON_MS);
    return () => clearTimeout(timer ?? undefined);
  }, [refusal]);

  // One at a time and after a beat, so the player sees each. They wait while a card is in hand,
  // and while a hint is being followed.
  const options = {
    fillGaps: preferences.fillGaps.value,
    sendSafeCards: preferences.sendSafeCards.value,
  };
  const idle = active && !unaided && !highlight && !intent.held && !intent.aim;
  const convenient = idle ? convenientMove(game, options) : null;
  const latest = useLatest(onMoves);
  useLayoutEffect(() => {
    if (!convenient) return;
    const timer = setTimeout(() => latest.current?.([convenient]), CONVENIENCE_DELAY_MS);
    return () => clearTimeout(timer);
  }, [convenient, game.moves]);

  return { intent, lit: parseTransfer(highlight ?? ""), refusal, speech, act, ignore, say };
}

/** For timers, which should call the newest callback without starting again. */
export function useLatest<T>(value: T): { current: T } {
  const latest = useRef(value);
  latest.current = value;
  return latest;
}
