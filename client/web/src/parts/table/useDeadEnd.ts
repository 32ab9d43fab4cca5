import { type ReadonlySignal, useComputed, useSignal, useSignalEffect } from "@preact/signals";
import type { Game } from "../../engine/game";
import { START_OVER, UNDO } from "../../engine/moves";
import { type DeadEnd, findDeadEnd } from "./deadEnd";

/** The move is drawn first. */
const START_AFTER_MS = 60;
/** An input waits no longer than this for the search to pause. */
const SLICE_MS = 3;

interface Proof extends DeadEnd {
  game: Game;
}

/** The dead end that a game is in. The search runs in short slices, and a move cancels it. */
export function useDeadEnd(game: ReadonlySignal<Game | null>): ReadonlySignal<DeadEnd | null> {
  const proof = useSignal<Proof | null>(null);
  const deadEnd = useComputed(() => proof.value && game.value && carried(proof.value, game.value));

  useSignalEffect(() => {
    const current = game.value;
    if (!current || deadEnd.value) return;
    const search = findDeadEnd(current);
    let timer = setTimeout(function slice() {
      const until = performance.now() + SLICE_MS;
      let step = search.next();
      while (!step.done && performance.now() < until) step = search.next();
      if (!step.done) timer = setTimeout(slice);
      else proof.value = step.value && { ...step.value, game: current };
    }, START_AFTER_MS);
    return () => clearTimeout(timer);
  });
  return deadEnd;
}

/** Playing on never leads out of a dead end, so a proof lasts until the player goes back. */
function carried({ game: proven, undos, restartHelps }: Proof, game: Game): DeadEnd | null {
  const since = game.moves.slice(proven.seq);
  const lasts =
    game.opening === proven.opening &&
    game.board.reserve_count === proven.board.reserve_count &&
    proven.moves.every((move, index) => move === game.moves[index]) &&
    !since.some((move) => move === UNDO || move === START_OVER);
  return lasts ? { undos: undos && undos + since.length, restartHelps } : null;
}
