import { t } from "@lingui/core/macro";
import { DECK_SIZE } from "../../engine/cards";
import { shortDayName } from "../../language/days";
import { duration, scoreTime } from "../../language/format";
import { request } from "../../net/api";
import { linkTo } from "../../net/session";
import { useAnswer } from "../../net/useAnswer";
import { CopyButton } from "../../widgets/CopyButton";
import type { DailyResult, Place } from "../../wire";
import { placeAmong } from "../standings/verdict";

const SQUARES = 13;
const PLACES_FRESH_MS = 30_000;

type Scored = Pick<DailyResult, "cards" | "time_ms">;

/** Only a win fills the last square, and any score fills the first. */
const filled = (cards: number): number => Math.max(1, Math.floor((cards * SQUARES) / DECK_SIZE));

export function Squares({ cards }: { cards: number }) {
  return (
    <div class="squares" aria-hidden="true">
      {Array.from({ length: SQUARES }, (_, i) => (
        <i key={i} data-filled={i < filled(cards)} />
      ))}
    </div>
  );
}

export interface Shared {
  day: string;
  result: Scored;
  streak: number;
  /** How the player stands in a group. */
  among?: Pick<Place, "rank" | "total">;
}

/** The place that it gives is in the group where most have played. */
export function ShareButton({ look = "gold", ...shared }: Shared & { look?: string }) {
  const { answer } = useAnswer(
    () => request("GET", "/api/daily/{day}/places", { path: { day: shared.day } }),
    [shared.day],
    ({ places }) => (places.length ? PLACES_FRESH_MS : null),
  );
  const among = answer?.places.toSorted((a, b) => b.total - a.total)[0];
  return <ResultButton text={sharedText({ ...shared, among }, linkTo("/daily"))} look={look} />;
}

export function ResultButton(props: { text: string; look: string }) {
  return <CopyButton {...props} label={t`Copy result`} share={t`Share result`} what="Result" />;
}

/** The text has counts only, so it tells nothing of the deal. */
export function sharedText({ day, result, streak, among }: Shared, link: string): string {
  const [date, cards, time] = [shortDayName(day), result.cards, scoreTime(result.time_ms)];
  const score = t({
    message: `${cards}/52 in ${time}`,
    comment: "Cards out of 52, and the time taken.",
  });
  const place = among?.rank && among.total > 1 && placeAmong(among.rank, among.total);
  return [
    t`Canfield daily, ${date}`,
    "🟩".repeat(filled(cards)) + "⬜".repeat(SQUARES - filled(cards)),
    streak > 1 ? `${score} · 🔥 ${duration(streak * 86_400)}` : score,
    ...(place ? [t`${place} among my friends`] : []),
    link,
  ].join("\n");
}
