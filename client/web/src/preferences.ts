// The player's options, remembered in this browser. Assign to a signal to change one.
import { type Signal, signal } from "@preact/signals";

export const THEMES = ["system", "light", "dark"] as const;
export type Theme = (typeof THEMES)[number];

/** The first choice is the default. */
function remembered<T>(name: string, choices: readonly [T, ...T[]]): Signal<T> {
  const key = `canfield.${name}`;
  const option = signal(choices[0]);
  try {
    const stored = localStorage.getItem(key);
    option.value = choices.find((choice) => String(choice) === stored) ?? choices[0];
    option.subscribe((choice) => {
      if (choice === choices[0]) localStorage.removeItem(key);
      else localStorage.setItem(key, String(choice));
    });
  } catch {
    // A browser that blocks storage throws on any use of it. The option then lasts for the visit.
  }
  return option;
}

export const preferences = {
  fillGaps: remembered("fillGaps", [false, true]),
  sendSafeCards: remembered("sendSafeCards", [false, true]),
  leftHanded: remembered("leftHanded", [false, true]),
  fourColours: remembered("fourColours", [false, true]),
  sound: remembered("sound", [true, false]),
  /** Keeps invitations off the screen and out of the address bar. */
  streamer: remembered("streamer", [false, true]),
  /** The guided deal was done, skipped or turned down. */
  lessonSeen: remembered("lessonSeen", [false, true]),
  theme: remembered<Theme>("theme", THEMES),
};
