import { useRef } from "preact/hooks";
import { useNow } from "../../widgets/time";
import { useSize } from "../../widgets/useSize";
import { attend, NO_ATTENTION, type Sight } from "./attention";
import { Boards, type BoardsProps, type ShownRun } from "./Boards";
import { largeBoards } from "./grid";

const PAGE_CLOCK = { now: () => performance.now() };

/** The boards with the most going on: up to `most`, if that many can be large. */
export function Featured({ runs, most, ...shared }: BoardsProps & { most: number }) {
  const [box, size] = useSize();
  const now = useNow(PAGE_CLOCK, 1000);
  const attention = useRef(NO_ATTENTION);
  const places = size ? largeBoards(most, size) : 0;
  attention.current = attend(attention.current, runs.map(sightOf), places, now);
  // Once the round has closed, nothing is going on, and the best are shown.
  const shown = shared.winners
    ? runs.toSorted((a, b) => a.standing.rank - b.standing.rank).slice(0, places)
    : attention.current.shown.flatMap((id) => runs.filter((run) => run.standing.player === id));
  return (
    <div ref={box} class="featured">
      {shown.length > 0 && <Boards runs={shown} {...shared} />}
    </div>
  );
}

function sightOf({ standing: { player, rank, state }, game, waitingFor }: ShownRun): Sight {
  const held = !!waitingFor;
  const over = state !== "racing" && !held;
  const { seq, best, board } = game;
  return { player, rank, seq, cards: best, reserve: board.reserve_count, held, over };
}
