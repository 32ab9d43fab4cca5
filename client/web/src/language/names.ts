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
  const bearers = new Map<string, Set<string>>();
  for (const one of [...people, ...others]) {
    const name = folded(one);
    bearers.set(name, (bearers.get(name) ?? new Set<string>()).add(personOf(one)));
  }
  return people.map((one): Tagged<T> => {
    const id = personOf(one);
    const namesakes = [...(bearers.get(folded(one)) ?? [])].filter((other) => other !== id);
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

/** Give the whole of what the server sent, since a name alone doesn't show who made it up. */
interface Bearer {
  name: string;
  player?: string;
  kind?: string;
}

/** What the server calls a deleted player. Whoever chooses this name means the same by it. */
const ANONYMOUS = "Anonymous";
const BOT_NAME = /^(Novice|Regular|Expert) bot (\d+)$/;

/**
 * A name that the server made up is put into the reader's language, and a person's own is not.
 * A bot's short name is for beside a label that says "bot".
 */
export function shownName(
  { name, player, kind }: Bearer,
  length: "long" | "short" = "long",
): string {
  if (name === ANONYMOUS) return t`Anonymous`;
  const isBot = kind === "bot" || player?.startsWith("bot-");
  const [, strength, number = ""] = (isBot && BOT_NAME.exec(name)) || [];
  if (strength === "Novice")
    return length === "long" ? t`Novice bot ${number}` : t`Novice ${number}`;
  if (strength === "Regular")
    return length === "long" ? t`Regular bot ${number}` : t`Regular ${number}`;
  if (strength === "Expert")
    return length === "long" ? t`Expert bot ${number}` : t`Expert ${number}`;
  return name;
}

/** For running text, titles and labels. A name that could turn the words around it is isolated. */
export function fullName({ tag, ...who }: Tagged<Bearer>): string {
  const name = shownName(who);
  const shown = inline(isolateEveryName.value ? isolated(name) : name);
  return tag ? `${shown} #${tag}` : shown;
}

/** A name for running text, which says so if it is a bot's or a ghost's. */
export function labelled(
  who: Tagged<Pick<Standing, "name" | "kind">> & { program?: boolean },
): string {
  const kind = who.program ? "bot" : who.kind;
  const name = fullName(who);
  if (kind === "person" || who.name.split(" ").includes(kind)) return name;
  return kind === "bot" ? t`${name} (bot)` : t`${name} (ghost)`;
}
