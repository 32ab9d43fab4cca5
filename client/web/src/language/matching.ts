import type { Language } from "./i18n";
import names from "./languages.json";

export const LANGUAGES = Object.keys(names) as Language[];

/** Regions and scripts are ignored: a reader in Portugal is better served by Brazil's words. */
export const sameLanguage = (one: string, other: string): boolean =>
  one.split("-")[0] === other.split("-")[0];

/** The first of a browser's languages that the site has, or else English. */
export const bestLanguage = (preferred: readonly string[]): Language =>
  preferred.flatMap((tag) => LANGUAGES.filter((ours) => sameLanguage(tag, ours)))[0] ?? "en";
