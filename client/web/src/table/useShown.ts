import { useEffect, useReducer, useRef } from "preact/hooks";
import type { Game } from "../engine/game";
import { reducedMotion } from "./motion";

const LONGEST_CATCH_UP = 8;
const LONGEST_FINISH = 400;
const FINISH_MS = 2400;

/**
 * Spectators' tables may always lag behind the game. A player's lags only after a win, when no
 * input matters.
 */
type Lag = "never" | "when won" | "always";

/** The game as the table shows it: moves that arrive together are shown one after another. */
export function useShown(game: Game, lag: Lag): Game {
  const shown = useRef(game);
  const target = useRef(game);
  const pace = useRef(0);
  const [, redraw] = useReducer((frame: number, _: null) => frame + 1, 0);

  function advance(): void {
    const { moves, uncovered } = target.current;
    const seq = shown.current.moves.length;
    const step = shown.current.knowing(uncovered).replay(moves.slice(seq, seq + 1));
    shown.current = step.illegal || seq + 1 >= moves.length ? target.current : step.game;
  }

  if (target.current !== game) {
    const idle = shown.current === target.current;
    target.current = game;
    if (trails(shown.current, game, lag)) {
      pace.current = Math.min(130, FINISH_MS / (game.moves.length - shown.current.moves.length));
      if (idle) advance();
    } else shown.current = game;
  }

  useEffect(() => {
    if (shown.current === target.current) return;
    const timer = setTimeout(() => {
      advance();
      redraw(null);
    }, pace.current);
    return () => clearTimeout(timer);
  }, [shown.current]);

  return shown.current;
}

function trails(shown: Game, game: Game, lag: Lag): boolean {
  const behind = game.moves.length - shown.moves.length;
  const most = game.won ? LONGEST_FINISH : lag === "always" ? LONGEST_CATCH_UP : 0;
  if (lag === "never" || behind < 2 || behind > most || reducedMotion()) return false;
  return dealOf(shown) === dealOf(game) && shown.moves.every((move, i) => move === game.moves[i]);
}

/** Tells one deal from another, even when a game was rebuilt from the wire. */
export const dealOf = (game: Game): string => game.opening.stock.join("");
