// A game night's times, as each member reads them.
import { plural, t } from "@lingui/core/macro";
import { timeLeft } from "../../language/days";
import { regionalLocale } from "../../language/format";
import type { GameNight } from "../../wire";

const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;
const TIME = { hour: "numeric", minute: "2-digit" } as const;

export const ownZone = (): string => Intl.DateTimeFormat().resolvedOptions().timeZone;

/** In the visitor's own time zone. */
export const nightName = ({ starts_at }: GameNight): string =>
  new Date(starts_at).toLocaleString(regionalLocale(), {
    weekday: "long",
    day: "numeric",
    month: "long",
    ...TIME,
  });

/** The night on the group's own clocks, or null if the visitor's show the same. */
export function groupTime({ starts_at, local_start, time_zone }: GameNight): string | null {
  if (new Date(local_start).getTime() === starts_at) return null;
  // A browser may not know the zone, so the server's reading of its clocks is shown as it is.
  const format = { weekday: "long", ...TIME, timeZone: "UTC" } as const;
  const time = new Date(`${local_start}Z`).toLocaleString(regionalLocale(), format);
  const zone = time_zone.replaceAll("_", " ");
  return t`That is ${time} in ${zone}.`;
}

export function countdown({ starts_at, ends_at }: GameNight, now: number): string {
  const left = starts_at - now;
  if (left <= 0) return now < ends_at ? t`On now` : t`Just ended`;
  if (left < DAY_MS) {
    const time = timeLeft(left);
    return t({ message: `In ${time}`, comment: "A countdown, such as 5:03:09." });
  }
  const days = Math.floor(left / DAY_MS);
  const hours = Math.floor((left % DAY_MS) / HOUR_MS);
  return hours
    ? t`In ${plural(days, { one: "# day", other: "# days" })}, ${plural(hours, { one: "# hour", other: "# hours" })}`
    : t`In ${plural(days, { one: "# day", other: "# days" })}`;
}

/** The next time that the visitor's clocks show 19:00, as a date-and-time field writes it. */
export function nextEvening(now: number): string {
  const local = new Date(now - new Date(now).getTimezoneOffset() * 60_000);
  const day = new Date(local.getTime() + (local.getUTCHours() < 19 ? 0 : DAY_MS));
  return `${day.toISOString().slice(0, 10)}T19:00`;
}
