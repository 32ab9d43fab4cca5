// Whether a run beats a personal best. The server keeps the bests, by the same rule.
import { t } from "@lingui/core/macro";
import { type Move, START_OVER } from "../engine/moves";
import { byScore } from "../engine/ranking";
import { cardCount } from "../language/format";
import { secondsBetween } from "../parts/standings/verdict";
import type { Deal, Result, Standing } from "../wire";

/** The best that a run on this deal can beat. A known deal, or a run that restarted, beats none. */
export function bestFor(
  deal: Deal,
  bests: readonly Result[],
  moves: readonly Move[],
): Result | undefined {
  if (deal.known || moves.includes(START_OVER)) return undefined;
  return bests.find(({ grade, variant }) => grade === deal.grade && variant === deal.rules.variant);
}

/** The announcement of a new best, or null. A first result beats nothing, so it is not announced. */
export function newBest(run: Standing, best?: Result): string | null {
  if (!best || byScore(run, best) >= 0) return null;
  const more = run.cards - best.cards;
  const margin = more ? cardCount(more) : secondsBetween(run, best);
  return {
    easy: t`A personal best on easy deals, by ${margin}.`,
    medium: t`A personal best on medium deals, by ${margin}.`,
    hard: t`A personal best on hard deals, by ${margin}.`,
    random: t`A personal best on random deals, by ${margin}.`,
  }[best.grade ?? "random"];
}
