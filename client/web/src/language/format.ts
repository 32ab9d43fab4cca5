// Numbers, dates and lists in the reader's language.
import { plural, selectOrdinal, t } from "@lingui/core/macro";
import { language } from "./i18n";
import { sameLanguage } from "./matching";

/** For `Intl`. The site's English is British. */
export const locale = (): string => (language() === "en" ? "en-GB" : language());

/** For times of day, which follow the browser's region if that has the same language. */
export const regionalLocale = (): string =>
  globalThis.navigator?.languages.find((tag) => sameLanguage(tag, language())) ?? locale();

export const number = (n: number, options?: Intl.NumberFormatOptions): string =>
  n.toLocaleString(locale(), options);

export const percentage = (percent: number): string => number(percent / 100, { style: "percent" });

export const tenths = (n: number): string =>
  number(n, { minimumFractionDigits: 1, maximumFractionDigits: 1, useGrouping: false });

/** "Ann, Bob and Cy". */
export const list = (items: readonly string[]): string =>
  new Intl.ListFormat(locale()).format(items);

/** Whole sentences, one after another. Japanese and Chinese put no space between them. */
export const sentences = (...all: (string | false | null | undefined)[]): string =>
  all
    .filter(Boolean)
    .join(" ")
    .replace(/([。！？]) /g, "$1");

/** A running clock, rounded up so that 0:00 means it is over. */
export const clockTime = (ms: number): string => minutes(Math.max(0, Math.ceil(ms / 1000)));

/** A score's time, to the tenth of a second that can decide a place: 3:07.4. */
export const scoreTime = (ms: number): string =>
  minutes(Math.floor(ms / 1000)) + tenths((Math.floor(ms / 100) % 10) / 10).slice(1);

function minutes(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export const cardCount = (cards: number): string =>
  plural(cards, { one: "# card", other: "# cards" });
export const playerCount = (players: number): string =>
  plural(players, { one: "# player", other: "# players" });
export const botCount = (bots: number): string => plural(bots, { one: "# bot", other: "# bots" });

export function scoreText({ cards, time_ms }: { cards: number; time_ms: number }): string {
  const time = scoreTime(time_ms);
  return t`${plural(cards, { one: "# card", other: "# cards" })} in ${time}`;
}

/** A place in a ranking: "2nd". */
export const ordinal = (place: number): string =>
  selectOrdinal(place, { one: "#st", two: "#nd", few: "#rd", other: "#th" });

const UNITS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
] as const;

/** In the largest unit that divides it: "2 hours", "90 seconds". */
export function duration(seconds: number): string {
  const [unit, size] = UNITS.find(([, size]) => seconds % size === 0) ?? UNITS[3];
  return number(seconds / size, { style: "unit", unit, unitDisplay: "long" });
}

export function timeAgo(ms: number): string {
  const [unit, size] = UNITS.find(([, size]) => ms >= size * 1000) ?? UNITS[3];
  if (unit === "second") return t`just now`;
  return new Intl.RelativeTimeFormat(locale()).format(-Math.floor(ms / 1000 / size), unit);
}

export const dateAndTime = (moment: number): string =>
  new Date(moment).toLocaleString(regionalLocale(), { dateStyle: "medium", timeStyle: "short" });

export const dayAndMonth = (moment: number): string =>
  new Date(moment).toLocaleDateString(locale(), { day: "numeric", month: "short" });
