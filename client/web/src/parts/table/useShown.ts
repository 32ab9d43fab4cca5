import { useEffect, useReducer, useRef } from "preact/hooks";
import type { Game } from "../../engine/game";
import { reducedMotion } from "./motion";

/** Drawing one card at a time, the automatic finish can take about 600 moves. */
const LONGEST_FINISH = 700;
const MOST_FINISH_STEPS = 200;
const FINISH_MS = 2400;
/** A board that was held may have minutes of play to show, and gets longer than a finish. */
const CATCH_UP_MS = 5000;
const LONGEST_STEP_MS = 130;
/** A step shorter than a few frames would not be seen, so several moves share one instead. */
const SHORTEST_STEP_MS = 30;

/**
 * How many moves a table may lag behind its game. A player's lags only after a win, when no input
 * matters. A replay's lags a little, and a spectator's by any number.
 */
const MOST_BEHIND = { never: 0, "when won": 0, short: 8, any: Infinity };
type Lag = keyof typeof MOST_BEHIND;

/**
 * The game as the table shows it: moves that arrive together are shown one after another. The
 * second value is true during a long catch-up. When `player` changes, the table goes straight to
 * the new game.
 */
export function useShown(game: Game, lag: Lag, player?: string): [Game, boolean] {
  const shown = useRef(game);
  const target = useRef({ game, player });
  const pace = useRef({ ms: 0, moves: 1, long: false });
  const [, redraw] = useReducer((frame: number, _: null) => frame + 1, 0);

  function advance(): void {
    const { game } = target.current;
    const [from, to] = [shown.current.seq, shown.current.seq + pace.current.moves];
    const step = shown.current.knowing(game.uncovered).replay(game.moves.slice(from, to));
    shown.current = step.illegal || to >= game.seq ? game : step.game;
  }

  if (target.current.game !== game) {
    const idle = shown.current === target.current.game;
    const sameRun = target.current.player === player;
    target.current = { game, player };
    if (sameRun && trails(shown.current, game, lag)) {
      const behind = game.seq - shown.current.seq;
      const each = Math.min(LONGEST_STEP_MS, (lag === "any" ? CATCH_UP_MS : FINISH_MS) / behind);
      const moves = Math.ceil(lag === "any" ? SHORTEST_STEP_MS / each : behind / MOST_FINISH_STEPS);
      const long = lag === "any" && (behind > MOST_BEHIND.short || (!idle && pace.current.long));
      pace.current = { ms: each * moves, moves, long };
      if (idle) advance();
    } else shown.current = game;
  }

  useEffect(() => {
    if (shown.current === target.current.game) return;
    const timer = setTimeout(() => {
      advance();
      redraw(null);
    }, pace.current.ms);
    return () => clearTimeout(timer);
  }, [shown.current]);

  return [shown.current, pace.current.long && shown.current !== game];
}

function trails(shown: Game, game: Game, lag: Lag): boolean {
  const behind = game.seq - shown.seq;
  const most = Math.max(MOST_BEHIND[lag], game.won ? LONGEST_FINISH : 0);
  if (lag === "never" || behind < 2 || behind > most || reducedMotion()) return false;
  return dealOf(shown) === dealOf(game) && shown.moves.every((move, i) => move === game.moves[i]);
}

/** Tells one deal from another, even when a game was rebuilt from the wire. */
export const dealOf = (game: Game): string => game.opening.stock.join("");
