// Which shortcut a key press means, on any keyboard layout.

type KeyPress = Pick<
  KeyboardEvent,
  "key" | "code" | "shiftKey" | "ctrlKey" | "metaKey" | "altKey" | "getModifierState"
>;

/** What a US keyboard has on these keys, without Shift and with it. */
const US_SYMBOLS: Record<string, string> = { Minus: "-_", Equal: "=+", Slash: "/?" };

/**
 * Looks a key press up in a table of shortcuts. The table's keys are in lower case, as in `w`,
 * `1`, `?`, `arrowup` or `ctrl+z`. Command counts as Ctrl.
 *
 * The character that the key types comes first, so W is wherever a French or Dvorak keyboard has
 * it. A key that types another script means what a US keyboard has in its place.
 */
export function shortcutFor<T>(press: KeyPress, shortcuts: Record<string, T>): T | undefined {
  // Windows reports AltGr, which some layouts need for `?`, as Ctrl and Alt together.
  const altGr = press.getModifierState?.("AltGraph");
  if (press.altKey && !altGr) return undefined;
  const control = (press.ctrlKey || press.metaKey) && !altGr;
  const prefix = control ? `ctrl+${press.shiftKey ? "shift+" : ""}` : "";
  // A browser that fills in a form sends an event with no key.
  const typed = shortcuts[prefix + press.key?.toLowerCase()];
  return typed ?? (altGr ? undefined : shortcuts[prefix + usKey(press)]);
}

/** The US key in the same place, or nothing if the key has a meaning of its own. */
function usKey({ key, code, shiftKey }: KeyPress): string {
  // French and Czech keyboards type other characters on the number row unless Shift is down.
  if (/^Digit\d$/.test(code)) return shiftKey ? "" : code.slice(-1);
  if (!isForeign(key)) return "";
  if (/^Key[A-Z]$/.test(code)) return code.slice(-1).toLowerCase();
  return US_SYMBOLS[code]?.charAt(Number(shiftKey)) ?? "";
}

/** An input method, as for Korean, reports `Process`. Hebrew has an apostrophe on the W key. */
function isForeign(key: string): boolean {
  return key === "Process" || key === "'" || /[^\p{ASCII}\p{Script=Latin}]/u.test(key);
}
