// Pure rules that reconcile the player's own run with what the server has stored.
import type { Card } from "../engine/cards";
import type { Game } from "../engine/game";
import type { Move } from "../engine/moves";

const MOVES_PER_FRAME = 64;

export interface OwnRun {
  deckHash: string;
  round: number;
  /** The game after every move that was made here, whether or not it is stored yet. */
  game: Game;
  /** How many of its moves the server has stored, and how many were sent on this connection. */
  acked: number;
  sent: number;
  finish: "no" | "wanted" | "sent";
}

/** The part of a run that is saved in the browser, so that closing the tab loses no move. */
export interface Intentions extends Pick<OwnRun, "deckHash" | "round" | "acked"> {
  moves: readonly Move[];
  finish: boolean;
}

type RunFrame =
  | { type: "moves"; round: number; seq: number; moves: readonly Move[] }
  | { type: "finish"; round: number };

export const intentionsOf = ({ deckHash, round, acked, game, finish }: OwnRun): Intentions => ({
  deckHash,
  round,
  acked,
  moves: game.moves,
  finish: finish !== "no",
});

export const isSettled = (run: OwnRun): boolean => run.acked === run.game.moves.length;

/** Keeps our unstored moves if they continue the stored run, and otherwise drops them. */
export function reconcile(
  { deckHash, round }: Pick<OwnRun, "deckHash" | "round">,
  stored: Game,
  ours: Intentions | null,
): OwnRun {
  const acked = stored.moves.length;
  const follows = ours && stored.moves.every((move, i) => move === ours.moves[i]);
  const game = follows ? stored.replay(ours.moves.slice(acked)).game : stored;
  return {
    deckHash,
    round,
    game,
    acked,
    sent: acked,
    finish: follows && ours.finish ? "wanted" : "no",
  };
}

/** How many of our moves are in neither the stored run nor its continuation. */
export function movesLost(ours: Intentions, run: OwnRun): number {
  const parting = ours.moves.findIndex((move, i) => move !== run.game.moves[i]);
  return parting < 0 ? 0 : ours.moves.length - parting;
}

export function acknowledge(run: OwnRun, seq: number, uncovered: readonly Card[]): OwnRun {
  const acked = Math.max(run.acked, Math.min(seq, run.game.moves.length));
  return { ...run, acked, sent: Math.max(run.sent, acked), game: run.game.knowing(uncovered) };
}

/** Marks every unacknowledged move as unsent, for when the server has dropped a frame. */
export function rewind(run: OwnRun): OwnRun {
  return { ...run, sent: run.acked, finish: run.finish === "no" ? "no" : "wanted" };
}

/** The next frame to send, and the run once it has gone. */
export function nextFrame(run: OwnRun): [RunFrame, OwnRun] | null {
  const { round, sent: seq } = run;
  const moves = run.game.moves.slice(seq, seq + MOVES_PER_FRAME);
  if (moves.length)
    return [
      { type: "moves", round, seq, moves },
      { ...run, sent: seq + moves.length },
    ];
  // Finish waits for the last ack, or it could overtake a dropped frame and end the run short.
  if (run.finish !== "wanted" || !isSettled(run)) return null;
  return [
    { type: "finish", round },
    { ...run, finish: "sent" },
  ];
}
