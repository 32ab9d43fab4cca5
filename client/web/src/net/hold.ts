// Most moves turn the stock or shift a column. Those can wait to share a frame with the next.
import type { Game } from "../engine/game";

export const HOLD_MS = 1000;

/** A score is timed by its arrival, and the next reserve card comes only with the answer. */
export const isUrgent = (before: Game, after: Game): boolean =>
  after.best > before.best || after.board.reserve_count < before.board.reserve_count;
