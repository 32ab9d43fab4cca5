// Names need not be unique. A tag, the start of a player's id, tells namesakes apart.
import { t } from "@lingui/core/macro";
import { signal } from "@preact/signals";
import type { Standing } from "../wire";
import { inline, isolated } from "./inline";

const SHORTEST_TAG = 4;

interface Named {
  player: string;
  name: string;
}

export type Tagged<T> = T & { tag?: string };

/** A ghost is its owner's run, so the two are one person. */
const personOf = ({ player }: Named): string => player.replace(/^ghost-/, "");

/** Names may hold joiners and selectors, which need not change how they look. */
const UNSEEN = /\p{Default_Ignorable_Code_Point}/gu;

/** Going by way of upper case folds ß with ss, and the two sigmas. */
const folded = ({ name }: Named): string =>
  name.replace(UNSEEN, "").normalize("NFKC").toUpperCase().toLowerCase();

function tagged<T extends Named>(people: readonly T[], others: readonly Named[], always: boolean) {
  const holders = new Map<string, Set<string>>();
  for (const one of [...people, ...others]) {
    const name = folded(one);
    holders.set(name, (holders.get(name) ?? new Set<string>()).add(personOf(one)));
  }
  return people.map((one): Tagged<T> => {
    const id = personOf(one);
    const namesakes = [...(holders.get(folded(one)) ?? [])].filter((other) => other !== id);
    return always || namesakes.length ? { ...one, tag: uniqueStart(id, namesakes) } : one;
  });
}

function uniqueStart(id: string, others: readonly string[], length = SHORTEST_TAG): string {
  const start = id.slice(0, length);
  const shared = start !== id && others.some((other) => other.startsWith(start));
  return shared ? uniqueStart(id, others, length + 1) : start;
}

/**
 * Gives a tag to each of the people who shares a name with another of them, or with one of the
 * others.
 */
export const toldApart = <T extends Named>(people: readonly T[], others: readonly Named[] = []) =>
  tagged(people, others, false);

/** Gives everyone a tag, for a list whose namesakes may be on another page. */
export const withTags = <T extends Named>(people: readonly T[], others: readonly Named[] = []) =>
  tagged(people, others, true);

/** Set once the browser translates the page, so that names can be found and left as they are. */
export const isolateEveryName = signal(false);

/** Pass the whole of what the server sent, since a bot is named by its strength and its id. */
interface NameHolder {
  name: string;
  player?: string;
  strength?: Standing["strength"];
}

/** What the server calls a deleted player. Whoever chooses this name means the same by it. */
const ANONYMOUS = "Anonymous";

/**
 * A name that the server made up is put into the reader's language, and a person's own is not.
 * A bot's short name is for beside a label that says "bot".
 */
export function shownName(
  { name, player = "", strength }: NameHolder,
  length: "long" | "short" = "long",
): string {
  if (!strength) return name === ANONYMOUS ? t`Anonymous` : name;
  const number = player.replace("bot-", "");
  const names = {
    novice: { long: t`Novice bot ${number}`, short: t`Novice ${number}` },
    regular: { long: t`Regular bot ${number}`, short: t`Regular ${number}` },
    expert: { long: t`Expert bot ${number}`, short: t`Expert ${number}` },
  };
  return names[strength][length];
}

/** For running text, titles and labels. A name that could turn the words around it is isolated. */
export function fullName({ tag, ...who }: Tagged<NameHolder>): string {
  const name = shownName(who);
  const shown = inline(isolateEveryName.value ? isolated(name) : name);
  return tag ? `${shown} #${tag}` : shown;
}

/** Whoever may be a bot must come with all that names a bot. */
export type Labelled = { name: string; program?: boolean } & (
  | { kind: "person" | "ghost"; player?: string; strength?: null }
  | Pick<Standing, "kind" | "player" | "strength">
);

/** A name for running text, which says so if it is a bot's or a ghost's. */
export function labelled(who: Tagged<Labelled>): string {
  const kind = who.program ? "bot" : who.kind;
  const name = fullName(who);
  if (kind === "person" || who.name.split(" ").includes(kind)) return name;
  return kind === "bot" ? t`${name} (bot)` : t`${name} (ghost)`;
}
