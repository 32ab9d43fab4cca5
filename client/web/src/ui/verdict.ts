// The server's verdict on a closed round, in words. No screen works out a winner for itself.
import type { Standing } from "../wire";
import { count } from "./format";
import { labelled } from "./namesakes";

/** A run that didn't start is listed, but counts for nothing. */
export const starters = (standings: readonly Standing[]): Standing[] =>
  standings.filter(({ started }) => started);

/** How a run ended, in a word or two. Null while it is open. */
export function endingOf({ state, started }: Standing): string | null {
  if (!started) return "didn't start";
  return state === "racing" ? null : state;
}

/** A run that didn't start has no place. */
export const placeOf = ({ rank, started }: Standing): string => (started ? String(rank) : "–");

/** For anyone, whether or not they raced. */
export function outcome(standings: readonly Standing[], winners: readonly string[]): string {
  const [best] = standings;
  if (!best) return "";
  const cards = count(best.cards, "card");
  if (winners.length > 1) return `A tie at ${cards}`;
  if (winners.length) return `${labelled(best)} wins with ${cards}`;
  if (!best.started) return "Nobody started";
  return starters(standings).length > 1 ? "Nobody wins" : `${labelled(best)} reached ${cards}`;
}

/** For the results page, which speaks to the player if they raced. */
export function headline(
  standings: readonly Standing[],
  winners: readonly string[],
  you: string | null,
): string {
  const [best] = standings;
  if (you && winners.includes(you))
    return winners.length > 1 ? "You share first place" : "You won!";
  if (!best || !winners.length)
    return standings.length === 1 && best?.player === you ? "Game over" : outcome(standings, []);
  if (winners.length > 1) return "A tie for first place";
  return best.kind === "ghost" ? "The ghost wins" : `${labelled(best)} wins`;
}

/** Who gets gold: the winners or, while the round runs, whoever leads with a card played. */
export const isGolden = (
  standing: Pick<Standing, "player" | "rank" | "cards">,
  winners?: readonly string[] | null,
): boolean =>
  winners ? winners.includes(standing.player) : standing.rank === 1 && standing.cards > 1;

/** What a closed round's podium shows. A round without a winner, or without a rival, has none. */
export function podiumOf(standings: readonly Standing[], winners: readonly string[]) {
  const raced = starters(standings);
  const placed = winners.length && raced.length > 1 ? raced : [];
  const rows = placed.map((place) => ({ ...place, score: count(place.cards, "card") }));
  return { rows, margin: margin(rows) };
}

function margin([first, second]: readonly Standing[]): string {
  if (!first || !second) return "";
  if (first.rank === second.rank) return "A dead heat, on cards and on time.";
  if (first.cards > second.cards) return `Won by ${count(first.cards - second.cards, "card")}.`;
  return `Level on cards, and won by ${secondsBetween(first, second)}.`;
}

type Timed = Pick<Standing, "time_ms">;

export const secondsBetween = (earlier: Timed, later: Timed): string =>
  `${((later.time_ms - earlier.time_ms) / 1000).toFixed(1)} s`;
