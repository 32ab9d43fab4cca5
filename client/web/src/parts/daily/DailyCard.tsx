import { plural, t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { roomPath } from "../../browser/paths";
import { shortDayName } from "../../language/days";
import { scoreText } from "../../language/format";
import { Icon } from "../../widgets/Icon";
import { inPlay, type TimedToday, UntilTomorrow } from "./today";

/** The way to the daily, or back to a running attempt. It keeps its place while `today` loads. */
export function DailyCard({ today }: { today?: TimedToday }) {
  const room = today && inPlay(today)?.running;
  const days = today?.streak ?? 0;
  return (
    <a class="way panel daily-card" href={room ? roomPath(room.code) : "/daily"}>
      <Icon name="calendar" />
      <span class="row">
        <b>{t`The daily deal`}</b>
        {days > 0 && (
          <span class="tag brass">
            {plural(days, { one: "#-day streak", other: "#-day streak" })}
          </span>
        )}
      </span>
      <div class="muted small figures">
        {today ? <State today={today} /> : t`One deal a day, and one attempt.`}
        {today?.forgiven && <p>{survived(today.forgiven)}</p>}
      </div>
      <span class="button primary" data-urgent={!!room}>
        {room ? t`Resume` : today?.result ? t`Results` : t({ message: "Play", context: "a game" })}
      </span>
    </a>
  );
}

export function survived(missed: string): string {
  const date = shortDayName(missed);
  return t`You missed ${date}. A streak survives one missed day in seven.`;
}

function State({ today }: { today: TimedToday }) {
  if (today.running_late) return <>{t`Your clock is still running on yesterday's deal.`}</>;
  if (today.running) return <>{t`Your clock is running.`}</>;
  const timeLeft = <UntilTomorrow today={today} />;
  if (today.result) {
    const score = scoreText(today.result);
    return (
      <Trans>
        {score}. Next in {timeLeft}
      </Trans>
    );
  }
  return {
    easy: <Trans>Today's is easy. Ends in {timeLeft}</Trans>,
    medium: <Trans>Today's is medium. Ends in {timeLeft}</Trans>,
    hard: <Trans>Today's is hard. Ends in {timeLeft}</Trans>,
    random: <Trans>Today's is random. Ends in {timeLeft}</Trans>,
  }[today.grade];
}
