// How often the client speaks. The benchmark's racers keep to the same figures.
import type { Game } from "../engine/game";

/** Silence before a ping. A racer must learn of a dead link at once; spectators are many. */
export const QUIET_MS = { seat: 1500, watch: 5000 };

/** Most moves turn the stock or shift a column, and can wait this long to share a frame. */
export const HOLD_MS = 3000;

/** A score is timed by its arrival, and the next reserve card comes only with the answer. */
export const isUrgent = (before: Game, after: Game): boolean =>
  after.best > before.best || after.board.reserve_count < before.board.reserve_count;
