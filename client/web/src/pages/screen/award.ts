// The one award that a closed round gives to someone who didn't win. It goes only by what racers
// did themselves: the moves of a head start earn nothing, and extra cards are not counted.
import { plural, t } from "@lingui/core/macro";
import { START_OVER } from "../../engine/moves";
import { ordinal, scoreTime } from "../../language/format";
import type { Gain } from "../../parts/replay/line";
import type { Run, Timeline } from "../../parts/replay/timeline";

const FEWEST_PLACES = 2;
const STREAK = { fewest: 5, seconds: 15 };

export interface Award {
  run: Run;
  title: string;
  fact: string;
}

/** A rule gives its award to one of the hopefuls, or to nobody if it would be true of none. */
type Rule = (timeline: Timeline, hopefuls: readonly Run[]) => Award | undefined;

/** The first rule that holds. A bot gets an award only if no person could. */
export function awardOf(timeline: Timeline): Award | undefined {
  const { winners } = timeline.record;
  if (!winners.length) return undefined;
  const losers = timeline.runs.filter((run) => isPlaced(run) && !winners.includes(run.player));
  const people = losers.filter(({ kind, program }) => kind === "person" && !program);
  for (const hopefuls of [people, losers]) {
    for (const rule of [comeback, firstToClear, mostCards, streak, effort]) {
      const award = rule(timeline, hopefuls);
      if (award) return award;
    }
  }
  return undefined;
}

const isPlaced = ({ started, for_fun }: Run): boolean => started && !for_fun;

/** The moves with which a racer sent cards up by their own play. */
export const ownGains = ({ line, inherited }: Run): Gain[] =>
  line.gains.filter(({ seq }) => seq > inherited);

/** The run with the highest figure, and whether it is alone in that. */
function highest(runs: readonly Run[], figureOf: (run: Run) => number) {
  const [first, second] = runs
    .map((run) => ({ run, figure: figureOf(run) }))
    .sort((a, b) => b.figure - a.figure || 0);
  return first && { ...first, alone: first.figure !== second?.figure };
}

/** Passing someone who began further along is no comeback, so those passes don't count. */
const comeback: Rule = (timeline, hopefuls) => {
  const placesAfter = (seqOf: (run: Run) => number) => {
    const places = new Map(timeline.standings(seqOf).map(({ player, rank }) => [player, rank]));
    return ({ player }: Run) => places.get(player) as number;
  };
  const start = placesAfter((run) => run.inherited);
  const half = placesAfter(({ line }) => line.seqAt(timeline.closedMs / 2));
  const end = placesAfter(({ line }) => line.moves.length);
  const passedBy = (run: Run) =>
    timeline.runs.filter(
      (rival) => start(rival) >= start(run) && half(rival) < half(run) && end(rival) > end(run),
    );
  const best = highest(hopefuls, (run) => Math.min(half(run) - end(run), passedBy(run).length));
  if (!best || best.figure < FEWEST_PLACES) return undefined;
  const [from, to] = [ordinal(half(best.run)), ordinal(end(best.run))];
  return { run: best.run, title: t`What a comeback`, fact: t`From ${from} at half time to ${to}` };
};

/** Nobody else may have cleared it as soon, or have begun with more of it to clear. */
const firstToClear: Rule = (timeline, hopefuls) => {
  const first = highest(timeline.runs, (run) => -clearedAt(run));
  if (!first?.alone || !hopefuls.includes(first.run)) return undefined;
  const reserveOf = (run: Run) => run.line.gameAfter(run.inherited).board.reserve_count;
  const dealt = reserveOf(first.run);
  if (!dealt || timeline.runs.some((run) => reserveOf(run) > dealt)) return undefined;
  const time = scoreTime(-first.figure);
  return { run: first.run, title: t`First to clear the reserve`, fact: t`Cleared in ${time}` };
};

const clearedAt = ({ line }: Run): number =>
  line.cleared ? Math.floor(line.momentOf(line.cleared)) : Number.POSITIVE_INFINITY;

/** Only with head starts can someone send up more cards than the winner did. */
const mostCards: Rule = (timeline, hopefuls) => {
  const most = highest(timeline.runs, (run) => ownGains(run).length);
  if (!most?.alone || !hopefuls.includes(most.run)) return undefined;
  const cards = most.figure;
  return {
    run: most.run,
    title: t`Most cards sent up`,
    fact: plural(cards, {
      one: "# card, leaving out head starts",
      other: "# cards, leaving out head starts",
    }),
  };
};

const streak: Rule = (_, hopefuls) => {
  const { fewest, seconds } = STREAK;
  const best = highest(hopefuls, (run) => {
    const times = ownGains(run).map(({ ms }) => ms);
    const within = (from: number) =>
      times.filter((ms) => ms >= from && ms <= from + seconds * 1000);
    return Math.max(0, ...times.map((from) => within(from).length));
  });
  if (!best || best.figure < fewest) return undefined;
  const cards = best.figure;
  return {
    run: best.run,
    title: t`A hot streak`,
    fact: t`${plural(cards, { one: "# card", other: "# cards" })} up within ${seconds} s`,
  };
};

const effort: Rule = (_, hopefuls) => {
  const best = highest(hopefuls, (run) => {
    // The table plays a head start again after each restart.
    const starts = 1 + run.line.moves.filter((move) => move === START_OVER).length;
    return run.line.moves.length - starts * run.inherited;
  });
  if (!best || best.figure < 1) return undefined;
  const moves = best.figure;
  return {
    run: best.run,
    title: t`A good try`,
    fact: plural(moves, { one: "# move made", other: "# moves made" }),
  };
};
