import { useEffect, useRef } from "preact/hooks";
import { playSound } from "../../browser/sound";
import type { Game } from "../../engine/game";
import { DRAW, FOUNDATION, parseTransfer } from "../../engine/moves";

/** Sounds follow the cards as they are shown, so an automatic finish is heard card by card. */
export function useMoveSounds({ moves, won }: Game, audible: boolean): void {
  const heard = useRef(moves.length);
  useEffect(() => {
    const step = moves.length - heard.current;
    const move = step === 1 || (step > 0 && won) ? moves.at(-1) : undefined;
    heard.current = moves.length;
    if (!move || !audible) return;
    if (won) playSound("win");
    else if (move === DRAW) playSound("flip");
    else playSound(parseTransfer(move)?.target === FOUNDATION ? "foundation" : "card");
  }, [moves.length]);
}
