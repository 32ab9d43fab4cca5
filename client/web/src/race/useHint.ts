import { plural, t } from "@lingui/core/macro";
import { useEffect, useRef, useState } from "preact/hooks";
import { until } from "../browser/until";
import { cardsIn } from "../engine/board";
import type { Game } from "../engine/game";
import { FOUNDATION, type Move, parseTransfer, UNDO } from "../engine/moves";
import { request } from "../net/api";
import type { RoomConnection } from "../net/room";
import { cardName } from "../parts/table/cardNames";
import type { Hint } from "../wire";

const PATIENCE_MS = 10_000;
const FAILURE_SHOWN_MS = 4000;

/** A hint is shown while the player follows its moves from `seq`, and goes at any other move. */
interface Advice {
  seq: number;
  moves: readonly Move[];
  /** What to say when no move is left to follow. */
  words: () => string;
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
    if (socket.status.peek() !== "open")
      throw new Error(t`Hints need a connection. Ask again when it is back.`);
    return request("POST", "/api/rooms/{code}/hint", { path: { code } });
  }

  async function ask(): Promise<void> {
    const question = ++questions.current;
    function settle(answer: Advice | null, reason = ""): void {
      if (question !== questions.current) return;
      setAdvice(answer);
      setFailure(reason);
    }
    settle({ seq: own.game.peek()?.seq ?? 0, moves: [], words: () => t`Thinking…` });
    // A hint that arrives after this wait is still shown.
    const timer = setTimeout(settle, PATIENCE_MS, null, t`The hint hasn't arrived. Ask again.`);
    try {
      const hint = await fetchHint();
      settle({ ...hint, words: () => closingWords(hint) });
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
  if (verdict === "unknown") return t`No win was found in time. Play on, and ask again.`;
  return moves.length
    ? t`Try another way from here, or ask for a hint.`
    : t`This deal could never be won. Play for cards, or take a new deal.`;
}

/** What is left of the advice after the moves that have been made since. */
function follow({ seq, moves, words }: Advice, game: Game): ShownHint | null {
  const since = game.moves.slice(seq);
  if (since.some((move, i) => move !== moves[i])) return null;
  const rest = moves.slice(since.length);
  const [move] = rest;
  const text = words();
  if (!move) return text ? { text } : null;
  if (move === UNDO) return { text: t`This game can't be won from here.`, move, wayBack: rest };
  return { text: describe(game, move), move };
}

function describe({ board }: Game, move: Move): string {
  const transfer = parseTransfer(move);
  if (!transfer) return board.stock.length ? t`Draw from the stock.` : t`Turn the waste over.`;
  const { source, target, count } = transfer;
  const moved = cardsIn(board, source).at(-count);
  const card = moved && cardName(moved);
  if (target === FOUNDATION) return card ? t`Send the ${card} up.` : t`Send the reserve card up.`;
  const under = cardsIn(board, target).at(-1);
  const parent = under && cardName(under);
  if (!card)
    return parent ? t`Put the reserve card on the ${parent}.` : t`Put the reserve card in the gap.`;
  const more = count - 1;
  if (!more) return parent ? t`Put the ${card} on the ${parent}.` : t`Put the ${card} in the gap.`;
  return parent
    ? t`Put the ${card} and ${plural(more, { one: "# more", other: "# more" })} on the ${parent}.`
    : t`Put the ${card} and ${plural(more, { one: "# more", other: "# more" })} in the gap.`;
}
