// What is said about a race. It reads only the standings, so it can give away no card.
import { plural, t } from "@lingui/core/macro";
import { DECK_SIZE } from "../../engine/cards";
import { ordinal } from "../../language/format";
import { labelled } from "../../language/names";
import type { Standing } from "../../wire";

/** Whoever takes the lead after trailing by this many cards has made a comeback. */
const COMEBACK = 5;
/** A finish is close when this many cards, or fewer, separate the first two. */
const CLOSE = 2;
const NEARLY_HOME = DECK_SIZE - 8;
/** The last stretch of a round, in which a small lead is worth a mention. */
export const CLOSING_MS = 30_000;
/** Passes are called only for these places, and lesser news only for the next few. */
const PODIUM = 3;
const FRONT = 6;

export interface Call {
  player: string;
  text: string;
  passing: boolean;
}

/** What the commentator remembers of the round so far. */
export interface Story {
  standings: readonly Standing[];
  /** By player, the most cards that they have trailed by since they last led. */
  deficits: Readonly<Record<string, number>>;
  /** Who has emptied the reserve. An undo or a restart doesn't make that news again. */
  emptied: readonly string[];
  closeCalled: boolean;
}

/** Nothing is said of a run for fun. */
const contest = (everyone: readonly Standing[]) => everyone.filter(({ for_fun }) => !for_fun);

export function beginStory(everyone: readonly Standing[]): Story {
  const standings = contest(everyone);
  return remember({ standings, deficits: {}, emptied: [], closeCalled: false }, standings);
}

/** The calls for the latest standings, the most important first, and the story to go on from. */
export function commentate(story: Story, everyone: readonly Standing[], closing: boolean) {
  const standings = contest(everyone);
  const earlier = new Map(story.standings.map((place) => [place.player, place]));
  const calls = standings.flatMap((place): Call[] => {
    const was = earlier.get(place.player);
    if (!was) return [];
    const pass = passOf(story, standings, was, place);
    return [endOf(was, place), pass, reserveOf(story, place)].flatMap((text) =>
      text ? [{ player: place.player, text, passing: text === pass }] : [],
    );
  });
  const close = story.closeCalled ? null : closeFinish(standings, closing);
  return {
    calls: close ? [close, ...calls] : calls,
    story: remember({ ...story, closeCalled: story.closeCalled || !!close }, standings),
  };
}

function remember(story: Story, standings: readonly Standing[]): Story {
  const best = standings[0]?.cards ?? 0;
  const deficits = standings.map(({ player, rank, cards }) => [
    player,
    rank === 1 ? 0 : Math.max(story.deficits[player] ?? 0, best - cards),
  ]);
  const empty = standings.filter((place) => !place.reserve_count).map((place) => place.player);
  const emptied = [...new Set([...story.emptied, ...empty])];
  return { ...story, standings, deficits: Object.fromEntries(deficits), emptied };
}

function endOf(was: Standing, now: Standing): string | null {
  if (now.state === was.state) return null;
  const [name, cards] = [labelled(now), now.cards];
  if (!now.started) return now.rank <= FRONT ? t`${name} didn't start` : null;
  if (now.state === "won") return t`${name} gets all 52 cards home`;
  return now.rank <= FRONT && cards > 1
    ? t({ message: `${name} stops at ${cards}`, comment: "Their run ends with this many cards." })
    : null;
}

function passOf(story: Story, standings: readonly Standing[], was: Standing, now: Standing) {
  if (now.rank > PODIUM || now.cards === was.cards) return null;
  const behind = new Set(standings.filter(({ rank }) => rank > now.rank).map((one) => one.player));
  const passed = story.standings.find(({ player, rank }) => rank < was.rank && behind.has(player));
  const level = standings.find((other) => other.rank === 1 && other !== now);
  const name = labelled(now);
  const rival = passed ? labelled(passed) : "";
  if (now.rank > 1) {
    const place = ordinal(now.rank);
    return passed && passed.cards > 1 ? t`${name} passes ${rival} for ${place}` : null;
  }
  if (level) {
    const leader = labelled(level);
    return was.rank > 1 ? t`${name} draws level with ${leader}` : null;
  }
  const deficit = story.deficits[now.player] ?? 0;
  if (deficit >= COMEBACK)
    return t`${name} comes back from ${plural(deficit, { one: "# card", other: "# cards" })} down to lead`;
  if (passed) return t`${name} takes the lead from ${rival}`;
  return story.standings[1]?.rank === 1 ? t`${name} takes the lead` : null;
}

function reserveOf({ emptied }: Story, now: Standing): string | null {
  if (now.reserve_count || emptied.includes(now.player)) return null;
  const name = labelled(now);
  return now.rank <= FRONT || !emptied.length ? t`${name} clears the reserve` : null;
}

/** The second racer must still be able to catch the first. */
function closeFinish([first, second]: readonly Standing[], closing: boolean): Call | null {
  if (!first || first.state === "won" || second?.state !== "racing" || first.cards < 2) return null;
  const gap = first.cards - second.cards;
  if (gap > CLOSE || !(closing || first.cards >= NEARLY_HOME)) return null;
  const [leader, chaser, cards] = [labelled(first), labelled(second), first.cards];
  const text = gap
    ? t`A close finish: ${chaser} is ${plural(gap, { one: "# card", other: "# cards" })} behind ${leader}`
    : t`A close finish: ${leader} and ${chaser} are level on ${cards}`;
  return { player: second.player, text, passing: false };
}
