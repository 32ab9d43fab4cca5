// What the big screen lets the room hear. It has its own switch, apart from the card table's.
import { signal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { playSound, type Sound, wakeAudio } from "../../browser/sound";
import type { Seated } from "../../net/seated";
import { isGolden } from "../../parts/standings/verdict";
import { secondsLeft, secondsTo, useNow } from "../../widgets/time";

const LAST_SECONDS = 10;
/** A crowd can arrive, or trade the lead, several times in a second. Such sounds keep this far apart. */
const GAPS_MS: Partial<Record<Sound, number>> = { arrival: 400, lead: 3000, win: 3000 };

export const soundIsOn = signal(false);

/** Call this from a tap, since a browser allows no sound before one. */
export async function toggleSound(): Promise<void> {
  soundIsOn.value = !soundIsOn.value;
  if (!soundIsOn.value) return;
  await wakeAudio();
  cue("arrival");
}

const lastHeard = new Map<Sound, number>();

export function cue(sound: Sound): void {
  const now = performance.now();
  const since = now - (lastHeard.get(sound) ?? Number.NEGATIVE_INFINITY);
  if (since < (GAPS_MS[sound] ?? 0)) return;
  lastHeard.set(sound, now);
  playSound(sound, soundIsOn.peek());
}

/** Sounds whenever `news` has something in it that it didn't have just before. */
function useCue(sound: Sound, news: readonly (string | number)[]): void {
  const known = useRef(news);
  useEffect(() => {
    if (news.some((item) => !known.current.includes(item))) cue(sound);
    known.current = news;
  }, [news.join()]);
}

/** Follows the room by ear, and draws nothing. The podium makes its own sound as it appears. */
export function Sounds({ connection, room: { phase, round }, lobby }: Seated) {
  const now = useNow(connection.socket, 100);
  const { starts_at = now, ends_at } = connection.clock.value ?? {};
  const standings = connection.standings.value;
  const racing = phase === "racing";
  const here = lobby.seats.filter(({ presence }) => presence !== "away");
  const won = standings.filter(({ state }) => state === "won");
  // Whoever is in front on a head start alone has not taken the lead.
  const leaders = standings.filter((one) => racing && isGolden(one) && one.time_ms > 0);
  const left = racing && ends_at ? secondsLeft(ends_at, now) : Number.POSITIVE_INFINITY;
  const ids = (people: readonly { player: string }[]) => people.map(({ player }) => player);

  useCue("arrival", ids(here));
  useCue("tick", phase === "countdown" ? [secondsTo(starts_at, now)] : []);
  useCue("go", racing ? [round] : []);
  useCue("lead", won.length ? [] : ids(leaders));
  useCue("lastSecond", left <= LAST_SECONDS ? [left] : []);
  useCue("win", ids(won));
  return null;
}
