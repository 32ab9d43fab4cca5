import { useEffect, useRef, useState } from "preact/hooks";
import { cardsIn } from "../../engine/board";
import { cardName } from "../../engine/cards";
import type { Game } from "../../engine/game";
import { FOUNDATION, type Move, parseTransfer, UNDO } from "../../engine/moves";
import { request } from "../../net/api";
import type { RoomConnection } from "../../net/room";
import { until } from "../../net/until";
import type { Hint } from "../../wire";

const PATIENCE_MS = 10_000;
const FAILURE_SHOWN_MS = 4000;
const OFFLINE = "Hints need a connection. Ask again when it is back.";
const NO_ANSWER = "The hint hasn't arrived. Ask again.";

/** A hint is shown while the player follows its moves from `seq`, and goes at any other move. */
interface Advice {
  seq: number;
  moves: readonly Move[];
  /** What to say when no move is left to follow. */
  text: string;
}

export interface ShownHint {
  text: string;
  /** The move to light. */
  move?: Move;
  /** The undos that lead out of a lost position. */
  wayBack?: Move[];
}

interface Hints {
  ask: () => void;
  shown: ShownHint | null;
  /** Why no hint came. It clears after a few seconds. */
  failure: string;
}

export function useHint({ own, code, socket }: RoomConnection): Hints {
  const [advice, setAdvice] = useState<Advice | null>(null);
  const [failure, setFailure] = useState("");
  const questions = useRef(0);
  useEffect(() => {
    const timer = failure ? setTimeout(setFailure, FAILURE_SHOWN_MS, "") : undefined;
    return () => clearTimeout(timer);
  }, [failure]);

  async function fetchHint(): Promise<Hint> {
    // The solver works from the stored moves.
    await until(() => own.settled.value || socket.status.value !== "open");
    if (socket.status.peek() !== "open") throw new Error(OFFLINE);
    return request<Hint>("POST", `/rooms/${code}/hint`);
  }

  async function ask(): Promise<void> {
    const question = ++questions.current;
    function settle(answer: Advice | null, reason = ""): void {
      if (question !== questions.current) return;
      setAdvice(answer);
      setFailure(reason);
    }
    settle({ seq: own.game.peek()?.seq ?? 0, moves: [], text: "Thinking…" });
    // An answer that comes later still is shown all the same.
    const timer = setTimeout(settle, PATIENCE_MS, null, NO_ANSWER);
    try {
      const hint = await fetchHint();
      settle({ ...hint, text: closingWords(hint) });
    } catch (error) {
      settle(null, (error as Error).message);
    }
    clearTimeout(timer);
  }

  const game = advice && own.game.value;
  return { ask, shown: game && advice && follow(advice, game), failure };
}

function closingWords({ verdict, moves }: Hint): string {
  if (verdict === "winnable") return "";
  if (verdict === "unknown") return "No win was found in time. Play on, and ask again.";
  return moves.length
    ? "Try another way from here, or ask for a hint."
    : "This deal could never be won. Play for cards, or take a new deal.";
}

/** What is left of the advice after the moves that have been made since. */
function follow({ seq, moves, text }: Advice, game: Game): ShownHint | null {
  const since = game.moves.slice(seq);
  if (since.some((move, i) => move !== moves[i])) return null;
  const rest = moves.slice(since.length);
  const [move] = rest;
  if (!move) return text ? { text } : null;
  if (move === UNDO) return { text: "This game can't be won from here.", move, wayBack: rest };
  return { text: describe(game, move), move };
}

function describe({ board }: Game, move: Move): string {
  const transfer = parseTransfer(move);
  if (!transfer) return board.stock.length ? "Draw from the stock." : "Turn the waste over.";
  const { source, target, count } = transfer;
  const card = cardsIn(board, source).at(-count);
  const name = card ? `the ${cardName(card)}` : "the reserve card";
  if (target === FOUNDATION) return `Send ${name} up.`;
  const parent = cardsIn(board, target).at(-1);
  const cards = count > 1 ? `${name} and ${count - 1} more` : name;
  return `Put ${cards} ${parent ? `on the ${cardName(parent)}` : "in the gap"}.`;
}
