// Puts a message into the active language. The build turns each `t` and `plural` into a call here.
// The language is a signal, so whatever shows a message is drawn again when the language changes.
import { type MessageDescriptor, type Messages, setupI18n } from "@lingui/core";
import { signal } from "@preact/signals";
import { inline } from "./inline";
import type names from "./languages.json";

export type Language = keyof typeof names;

const english = setupI18n({ locale: "en", messages: { en: {} } });
const active = signal(english);

/** The parts of the catalogue that the code loaded so far needs, apart from "core". */
export const partsInUse = new Set<string>();

export const language = (): Language => active.value.locale as Language;

export function activate(locale: Language, messages: Messages): void {
  active.value = setupI18n({ locale, messages: { [locale]: messages } });
}

// Lingui and `Trans` act on these characters even within a value, such as a player's name. While
// a message is put together, each is swapped for a code point that Unicode keeps for such uses.
const SPECIAL = "\\<%";
const STAND_INS = "\ufdd0\ufdd1\ufdd2";

const swapped = (text: string, from: string, to: string): string =>
  text.replace(/[\\<%\ufdd0-\ufdd2]/g, (found) => to[from.indexOf(found)] ?? found);

export const unmasked = (text: string): string => swapped(text, STAND_INS, SPECIAL);

/** The message with its values filled in and masked. One that has no translation is in English. */
export function masked({ id, message, values = {} }: MessageDescriptor): string {
  const safe = Object.entries(values).map(([name, value]) => [
    name,
    typeof value === "string" ? swapped(inline(value), SPECIAL, STAND_INS) : value,
  ]);
  // In the first script, the build has made each id a number.
  const catalogue = id in active.value.messages ? active.value : english;
  return catalogue._(String(id), Object.fromEntries(safe), { message });
}

export const i18n = { _: (message: MessageDescriptor): string => unmasked(masked(message)) };
