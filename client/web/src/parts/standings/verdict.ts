// The server's verdict on a closed round, in words. No screen works out a winner for itself.
import { plural, t } from "@lingui/core/macro";
import { cardCount, ordinal, tenths } from "../../language/format";
import { labelled } from "../../language/names";
import type { Standing } from "../../wire";

/** A run that didn't start, or is played for fun, is listed but counts for nothing. */
export const counts = ({ started, for_fun }: Standing): boolean => started && !for_fun;

export const starters = (standings: readonly Standing[]): Standing[] => standings.filter(counts);

/** How a run ended, in a word or two. Null while it is open. */
export function endingOf({ state, started }: Standing): string | null {
  if (!started) return t`didn't start`;
  return { racing: null, won: t`won`, finished: t`finished` }[state];
}

export const placeOf = (run: Standing): string => (counts(run) ? String(run.rank) : "–");

/** "2nd of 5". */
export function placeAmong(rank: number, total: number): string {
  const place = ordinal(rank);
  return t`${place} of ${total}`;
}

/** For anyone, whether or not they raced. */
export function outcome(standings: readonly Standing[], winners: readonly string[]): string {
  const [best = standings[0]] = starters(standings);
  if (!best) return "";
  const { cards } = best;
  const name = labelled(best);
  if (winners.length > 1) return t`A tie at ${plural(cards, { one: "# card", other: "# cards" })}`;
  if (winners.length)
    return t`${name} wins with ${plural(cards, { one: "# card", other: "# cards" })}`;
  if (!standings.some(({ started }) => started)) return t`Nobody started`;
  if (!counts(best)) return t`Played only for fun`;
  return starters(standings).length > 1
    ? t`Nobody wins`
    : t`${name} reached ${plural(cards, { one: "# card", other: "# cards" })}`;
}

/** For the results page, which speaks to the player if they raced. */
export function headline(
  standings: readonly Standing[],
  winners: readonly string[],
  you: string | null,
): string {
  const [best] = standings;
  if (you && winners.includes(you))
    return winners.length > 1 ? t`You share first place` : t`You won!`;
  if (!best || !winners.length)
    return standings.length === 1 && best?.player === you ? t`Game over` : outcome(standings, []);
  if (winners.length > 1) return t`A tie for first place`;
  const name = labelled(best);
  return best.kind === "ghost" ? t`The ghost wins` : t`${name} wins`;
}

/** Who gets gold: the winners or, while the round runs, whoever leads with a card played. */
export const isGolden = (
  standing: Pick<Standing, "player" | "rank" | "cards"> & { for_fun?: boolean },
  winners?: readonly string[] | null,
): boolean =>
  winners
    ? winners.includes(standing.player)
    : standing.rank === 1 && standing.cards > 1 && !standing.for_fun;

/** What a closed round's podium shows. A round without a winner, or without a rival, has none. */
export function podiumOf(standings: readonly Standing[], winners: readonly string[]) {
  const raced = starters(standings);
  const placed = winners.length && raced.length > 1 ? raced : [];
  const rows = placed.map((place) => ({ ...place, score: cardCount(place.cards) }));
  return { rows, margin: margin(rows) };
}

function margin([first, second]: readonly Standing[]): string {
  if (!first || !second) return "";
  if (first.rank === second.rank) return t`A dead heat, on cards and on time.`;
  const lead = first.cards - second.cards;
  if (lead > 0) return t`Won by ${plural(lead, { one: "# card", other: "# cards" })}.`;
  const gap = secondsBetween(first, second);
  return t`Level on cards, and won by ${gap}.`;
}

type Timed = Pick<Standing, "time_ms">;

export function secondsBetween(earlier: Timed, later: Timed): string {
  const seconds = tenths((later.time_ms - earlier.time_ms) / 1000);
  return t`${seconds} s`;
}
