/** A running clock, rounded up so that 0:00 means it is over. */
export const clockTime = (ms: number): string => minutes(Math.max(0, Math.ceil(ms / 1000)));

/** A score's time, to the tenth of a second that can decide a place: 3:07.4. */
export const scoreTime = (ms: number): string =>
  `${minutes(Math.floor(ms / 1000))}.${Math.floor(ms / 100) % 10}`;

function minutes(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export const count = (n: number, one: string, many = `${one}s`): string =>
  `${n} ${n === 1 ? one : many}`;

export const scoreText = ({ cards, time_ms }: { cards: number; time_ms: number }): string =>
  `${count(cards, "card")} in ${scoreTime(time_ms)}`;

const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
const ENDINGS: Record<string, string> = { one: "st", two: "nd", few: "rd" };

export const ordinal = (n: number): string => n + (ENDINGS[ORDINALS.select(n)] ?? "th");

export const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

export const dateAndTime = (moment: number): string =>
  new Date(moment).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

export const dayAndMonth = (moment: number): string =>
  new Date(moment).toLocaleDateString("en-GB", { day: "numeric", month: "short" });
