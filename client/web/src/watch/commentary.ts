// What is said about a race. It reads only the standings, so it can give away no card.
import { DECK_SIZE } from "../engine/cards";
import { count, ordinal } from "../ui/format";
import { labelled } from "../ui/namesakes";
import type { Standing } from "../wire";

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

export function beginStory(standings: readonly Standing[]): Story {
  return remember({ standings, deficits: {}, emptied: [], closeCalled: false }, standings);
}

/** The calls for the latest standings, the most important first, and the story to go on from. */
export function commentate(story: Story, standings: readonly Standing[], closing: boolean) {
  const earlier = new Map(story.standings.map((place) => [place.player, place]));
  const calls = standings.flatMap((place): Call[] => {
    const was = earlier.get(place.player);
    if (!was) return [];
    const pass = passOf(story, standings, was, place);
    const deeds = [endOf(was, place), pass, reserveOf(story, place)].filter(Boolean);
    const text = `${labelled(place)} ${deeds.join(" and ")}`;
    return deeds.length ? [{ player: place.player, text, passing: !!pass }] : [];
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
  if (!now.started) return now.rank <= FRONT ? "didn't start" : null;
  if (now.state === "won") return "gets all 52 cards home";
  return now.rank <= FRONT && now.cards > 1 ? `stops at ${now.cards}` : null;
}

function passOf(story: Story, standings: readonly Standing[], was: Standing, now: Standing) {
  if (now.rank > PODIUM || now.cards === was.cards) return null;
  const behind = new Set(standings.filter(({ rank }) => rank > now.rank).map((one) => one.player));
  const rival = story.standings.find(({ player, rank }) => rank < was.rank && behind.has(player));
  if (now.rank > 1) {
    return rival && rival.cards > 1 ? `passes ${labelled(rival)} for ${ordinal(now.rank)}` : null;
  }
  const level = standings.find((other) => other.rank === 1 && other !== now);
  if (level) return was.rank > 1 ? `draws level with ${labelled(level)}` : null;
  const deficit = story.deficits[now.player] ?? 0;
  if (deficit >= COMEBACK) return `comes back from ${deficit} cards down to lead`;
  if (rival) return `takes the lead from ${labelled(rival)}`;
  return story.standings[1]?.rank === 1 ? "takes the lead" : null;
}

function reserveOf({ emptied }: Story, now: Standing): string | null {
  if (now.reserve_count || emptied.includes(now.player)) return null;
  return now.rank <= FRONT || !emptied.length ? "clears the reserve" : null;
}

/** The second racer must still be able to catch the first. */
function closeFinish([first, second]: readonly Standing[], closing: boolean): Call | null {
  if (!first || first.state === "won" || second?.state !== "racing" || first.cards < 2) return null;
  const gap = first.cards - second.cards;
  if (gap > CLOSE || !(closing || first.cards >= NEARLY_HOME)) return null;
  const between = gap
    ? `${labelled(second)} is ${count(gap, "card")} behind ${labelled(first)}`
    : `${labelled(first)} and ${labelled(second)} are level on ${first.cards}`;
  return { player: second.player, text: `A close finish: ${between}`, passing: false };
}
