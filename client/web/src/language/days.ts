// A day is the server's, written 2026-12-31. A moment is shown in the visitor's own time zone.
import { clockTime, locale, regionalLocale, scoreTime } from "./format";

const HOUR_MS = 3_600_000;

const named = (day: string, format: Intl.DateTimeFormatOptions): string =>
  new Date(day).toLocaleDateString(locale(), { ...format, timeZone: "UTC" });

export const dayName = (day: string): string =>
  named(day, { weekday: "long", day: "numeric", month: "long" });

export const shortDayName = (day: string): string => named(day, { day: "numeric", month: "short" });

export const monthName = (day: string): string => named(day, { month: "long", year: "numeric" });

/** The first day of the month that lies this many months on. */
export function monthOf(day: string, later = 0): string {
  const date = new Date(day);
  date.setUTCMonth(date.getUTCMonth() + later, 1);
  return date.toISOString().slice(0, 10);
}

export function daysOfMonth(day: string): string[] {
  const length = new Date(Date.parse(monthOf(day, 1)) - 1).getUTCDate();
  return Array.from({ length }, (_, i) => day.slice(0, 8) + String(i + 1).padStart(2, "0"));
}

/** Monday comes first, as it did in January 2024. */
export const weekdayNames = (): string[] =>
  daysOfMonth("2024-01-01")
    .slice(0, 7)
    .map((day) => named(day, { weekday: "short" }));

/** Monday is 0. */
export const weekday = (day: string): number => (new Date(day).getUTCDay() + 6) % 7;

/** Rounded up to the minute, so that what it promises has happened by then. */
export const localTime = (moment: number): string =>
  new Date(Math.ceil(moment / 60_000) * 60_000).toLocaleString(regionalLocale(), {
    weekday: "short",
    hour: "numeric",
    minute: "2-digit",
  });

/** A sum of scores' times, such as 41:03:09.4. Under an hour it reads like one score's. */
export function summedTime(ms: number): string {
  const rest = scoreTime(ms % HOUR_MS);
  return ms < HOUR_MS ? rest : `${Math.floor(ms / HOUR_MS)}:${rest.padStart(7, "0")}`;
}

/** 5:03:09, and 3:09 in the last hour. */
export function timeLeft(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  if (seconds < 3600) return clockTime(ms);
  return `${Math.floor(seconds / 3600)}:${clockTime((seconds % 3600) * 1000).padStart(5, "0")}`;
}
