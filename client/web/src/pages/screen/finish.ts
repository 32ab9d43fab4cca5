import type { Run, Timeline } from "../../parts/replay/timeline";
import { ownGains } from "./award";

const MOST_MOMENTS = 14;

/** The end of a round, as its first two racers played it. */
export interface Finish {
  runs: readonly Run[];
  /** The last few times at which either sent a card up, until the winner had all of theirs. */
  moments: readonly number[];
}

/** A round has no finish to show if nobody won it, or while its deal is secret. */
export function finishOf(timeline: Timeline): Finish | undefined {
  const { deck, winners } = timeline.record;
  if (!deck || !winners.length) return undefined;
  const runs = timeline.runs.filter(({ started, for_fun }) => started && !for_fun).slice(0, 2);
  const [winning = [], chasing = []] = runs.map((run) =>
    ownGains(run).map(({ seq }) => run.line.momentOf(seq)),
  );
  const end = winning.at(-1) ?? -1;
  const moments = [...new Set([...winning, ...chasing])].filter((ms) => ms <= end);
  if (moments.length < 2) return undefined;
  return { runs, moments: moments.sort((a, b) => a - b).slice(-MOST_MOMENTS) };
}
