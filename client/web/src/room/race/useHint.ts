import { useState } from "preact/hooks";
import { cardsIn } from "../../engine/board";
import { cardName } from "../../engine/cards";
import type { Game } from "../../engine/game";
import { FOUNDATION, type Move, parseTransfer } from "../../engine/moves";
import { type Refusal, request } from "../../net/api";
import type { RoomConnection } from "../../net/room";
import { until } from "../../net/until";
import type { Hint } from "../../wire";

/** It lasts while the player follows its moves from `seq`, and lapses at any other. */
interface Advice {
  seq: number;
  moves: readonly Move[];
  text?: string;
}

const VERDICTS = {
  winnable: undefined,
  unwinnable: "This game can't be won from here, for certain. Undo or restart.",
  unknown: "The solver found no win in its time, though there may be one.",
};

export function useHint({ own, code }: RoomConnection): {
  ask: () => void;
  move?: Move;
  text: string;
} {
  const [advice, setAdvice] = useState<Advice | null>(null);
  const game = advice && own.game.value;

  async function ask(): Promise<void> {
    const asked = own.game.peek()?.seq ?? 0;
    const say = (text: string) => setAdvice({ seq: asked, moves: [], text });
    say("Thinking…");
    // The solver works from the stored moves.
    own.release();
    await until(() => own.settled.value);
    try {
      const { seq, moves, verdict } = await request<Hint>("POST", `/rooms/${code}/hint`);
      setAdvice({ seq, moves, text: VERDICTS[verdict] });
    } catch (refusal) {
      say((refusal as Refusal).message);
    }
  }

  if (!game || !advice) return { ask, text: "" };
  const since = game.moves.slice(advice.seq);
  if (since.some((move, i) => move !== advice.moves[i])) return { ask, text: "" };
  const move = advice.moves[since.length];
  return { ask, move, text: move ? describe(game, move) : (advice.text ?? "") };
}

function describe({ board }: Game, move: Move): string {
  const transfer = parseTransfer(move);
  if (!transfer) return board.stock.length ? "Draw from the stock." : "Turn the waste over.";
  const { source, target, count } = transfer;
  const card = cardsIn(board, source).at(-count);
  const name = card ? `the ${cardName(card)}` : "the reserve card";
  if (target === FOUNDATION) return `Send ${name} up.`;
  const parent = cardsIn(board, target).at(-1);
  return `Put ${name} ${parent ? `on the ${cardName(parent)}` : "in the gap"}.`;
}
