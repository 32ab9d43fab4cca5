// Keeps the options with the player on the server, since a browser may purge its storage.
// The browser notes what it last agreed with the server. An option that differs from that was
// changed here and has yet to be sent. Any other follows the server.
import { batch, type Signal } from "@preact/signals";
import { preferences } from "../browser/preferences";
import { readShared, writeShared } from "../browser/storage";
import type { DeviceOptions, Options } from "../wire";
import { request } from "./api";
import { isNewGuest, player, recheckSession, storedOptions } from "./session";

type Name = keyof Options;
type Values = Partial<Record<Name, unknown>>;
type Option = Signal<unknown> & { choices: readonly unknown[]; save(): void };

const OF_DEVICE: Record<keyof DeviceOptions, Option> = {
  sound: preferences.sound,
  streamer: preferences.streamer,
};
const OPTIONS = Object.entries({
  ...OF_DEVICE,
  fill_gaps: preferences.fillGaps,
  send_safe_cards: preferences.sendSafeCards,
  left_handed: preferences.leftHanded,
  four_colours: preferences.fourColours,
  large_print: preferences.largePrint,
  lesson_seen: preferences.lessonSeen,
  theme: preferences.theme,
  language: preferences.language,
} satisfies Record<Name, Option>) as [Name, Option][];

interface Agreement {
  player: string;
  values: Values;
}

const AGREED = "canfield.agreedOptions";
/** This tab's own copy, for a browser that blocks storage. */
let agreedHere: Agreement | null = null;

function agreed(): Agreement | null {
  const noted = readShared(AGREED);
  return noted === undefined ? agreedHere : JSON.parse(noted ?? "null");
}

function agree(agreement: Agreement): void {
  agreedHere = agreement;
  writeShared(AGREED, JSON.stringify(agreement));
}

/** Takes the server's options, but for those that were changed here. */
function follow(id: string, stored: Options): void {
  const before = agreed();
  // If storage was purged under this page, the next page would take the defaults for changes.
  if (!before) for (const [, option] of OPTIONS) option.save();
  // Options chosen before signing in are kept where the player has none. Another player's are not.
  const inherits = !before || isNewGuest.value;
  const values: Values = {};
  const taken = OPTIONS.filter(([name, option]) => {
    const chosen = option.choices.includes(stored[name]);
    values[name] = chosen ? stored[name] : option.choices[0];
    if (before?.player === id) return chosen && option.value === before.values[name];
    return chosen || !(inherits || name in OF_DEVICE);
  });
  agree({ player: id, values });
  batch(() => {
    for (const [name, option] of taken) option.value = values[name];
  });
}

let sending = false;

/** After a failure the changes wait for the session's next answer, as on coming back online. */
async function sendChanges(): Promise<void> {
  const before = agreed();
  if (sending || !before || before.player !== player.value?.id) return;
  const changed = OPTIONS.filter(([name, option]) => option.value !== before.values[name]);
  if (!changed.length) return;
  const changes = Object.fromEntries(changed.map(([name, option]) => [name, option.value]));
  sending = true;
  try {
    await request("PATCH", "/api/players/me/options", { body: changes });
  } catch {
    return;
  } finally {
    sending = false;
  }
  const now = agreed();
  if (now?.player === before.player) agree({ ...now, values: { ...now.values, ...changes } });
  recheckSession(); // Its answer overrules any that set out before the change.
  await sendChanges();
}

export function keepOptionsWithPlayer(): void {
  storedOptions.subscribe((stored) => {
    if (stored && player.value && !sending) follow(player.value.id, stored);
    sendChanges();
  });
  for (const [, option] of OPTIONS) option.subscribe(sendChanges);
}
