// The player's options, shared by this browser's tabs. Assign to a signal to change one.
// net/options.ts also keeps them on the server.
import { signal } from "@preact/signals";
import type { Language } from "../language/i18n";
import { LANGUAGES } from "../language/matching";
import { followShared, readShared, writeShared } from "./storage";

export const THEMES = ["system", "light", "dark"] as const;
export type Theme = (typeof THEMES)[number];

/** The first choice is the default. */
function remembered<T>(name: string, choices: readonly [T, ...T[]]) {
  const key = `canfield.${name}`;
  const option = signal(choices[0]);
  function load(): void {
    const stored = readShared(key);
    if (stored === undefined) return;
    option.value = choices.find((choice) => String(choice) === stored) ?? choices[0];
  }
  function save(): void {
    const choice = option.peek();
    writeShared(key, choice === choices[0] ? null : String(choice));
  }
  load();
  followShared(key, load);
  option.subscribe(save);
  return Object.assign(option, { choices, save });
}

export const preferences = {
  fillGaps: remembered("fillGaps", [false, true]),
  sendSafeCards: remembered("sendSafeCards", [false, true]),
  leftHanded: remembered("leftHanded", [false, true]),
  fourColours: remembered("fourColours", [false, true]),
  largePrint: remembered("largePrint", [false, true]),
  sound: remembered("sound", [true, false]),
  /** Keeps invitations off the screen and out of the address bar. */
  streamer: remembered("streamer", [false, true]),
  /** The guided deal was done, skipped or turned down. */
  lessonSeen: remembered("lessonSeen", [false, true]),
  theme: remembered<Theme>("theme", THEMES),
  language: remembered<Language | "browser">("language", ["browser", ...LANGUAGES]),
};
