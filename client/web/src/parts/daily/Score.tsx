import { t } from "@lingui/core/macro";
import { DECK_SIZE } from "../../engine/cards";
import { shortDayName } from "../../language/days";
import { duration, scoreTime } from "../../language/format";
import { linkTo } from "../../net/session";
import { CopyButton } from "../../widgets/CopyButton";
import type { DailyResult } from "../../wire";

const SQUARES = 13;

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
}

export function ShareButton({ look = "gold", ...shared }: Shared & { look?: string }) {
  const text = sharedText(shared, linkTo("/daily"));
  return <CopyButton text={text} label={t`Copy result`} what="Result" look={look} />;
}

/** The text has counts only, so it tells nothing of the deal. */
export function sharedText({ day, result, streak }: Shared, link: string): string {
  const [date, cards, time] = [shortDayName(day), result.cards, scoreTime(result.time_ms)];
  const score = t({
    message: `${cards}/52 in ${time}`,
    comment: "Cards out of 52, and the time taken.",
  });
  return [
    t`Canfield daily, ${date}`,
    "🟩".repeat(filled(cards)) + "⬜".repeat(SQUARES - filled(cards)),
    streak > 1 ? `${score} · 🔥 ${duration(streak * 86_400)}` : score,
    link,
  ].join("\n");
}
