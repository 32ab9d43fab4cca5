import { plural, t } from "@lingui/core/macro";
import { ordinal, sentences } from "../../language/format";
import { fullName } from "../../language/names";
import type { Standing } from "../../wire";

/** The standings that matter to one racer when only `rows` fit: the leader, then their neighbours. */
export function nearby(
  standings: readonly Standing[],
  you: string | null,
  rows: number,
): Standing[] {
  const at = standings.findIndex(({ player }) => player === you);
  const from = Math.max(1, Math.min(at - Math.floor((rows - 1) / 2), standings.length - rows + 1));
  return [...standings.slice(0, 1), ...standings.slice(from, from + rows - 1)];
}

export interface PlaceChange {
  kind: "lead" | "passing" | "overtaken";
  /** A function, so that a note that is showing follows a change of language. */
  text: () => string;
}

/**
 * What a change in the standings means to one racer, if anything. Pulling away from a tie is not
 * passing, unless it gives them the lead.
 */
export function placeChange(
  before: readonly Standing[],
  after: readonly Standing[],
  you: string | null,
): PlaceChange | null {
  const ranks = new Map(before.map(({ player, rank }) => [player, rank]));
  const was = ranks.get(you ?? "");
  const own = after.find(({ player }) => player === you);
  if (!own || !was || own.for_fun) return null;
  if (leader(after) === you && leader(before) !== you)
    return { kind: "lead", text: () => t`You take the lead!` };

  const rose = own.rank < was;
  const earlier = ({ player }: Standing) => ranks.get(player) ?? was;
  const swapped = after.filter((other) =>
    rose
      ? earlier(other) < was && other.rank > own.rank
      : earlier(other) > was && other.rank < own.rank,
  );
  const [first] = swapped;
  if (!first || own.rank === was) return null;
  const text = () => {
    const place = ordinal(own.rank);
    return sentences(passingText(rose, fullName(first), swapped.length), t`You are ${place}.`);
  };
  return { kind: rose ? "passing" : "overtaken", text };
}

function passingText(rose: boolean, name: string, racers: number): string {
  if (racers === 1) return rose ? t`You passed ${name}.` : t`${name} passed you.`;
  return rose
    ? plural(racers, { one: "You passed # racer.", other: "You passed # racers." })
    : plural(racers, { one: "# racer passed you.", other: "# racers passed you." });
}

/** Whoever is first alone. */
function leader([first, second]: readonly Standing[]): string | undefined {
  return second && !second.for_fun && second.rank > 1 ? first?.player : undefined;
}
