import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { DECK_SIZE } from "../../engine/cards";
import {
  dayName,
  daysOfMonth,
  monthName,
  monthOf,
  weekday,
  weekdayNames,
} from "../../language/days";
import { gradeName } from "../../language/deals";
import { scoreText } from "../../language/format";
import { request } from "../../net/api";
import { useAnswer } from "../../net/useAnswer";
import { IconButton } from "../../widgets/Icon";
import type { Day, Today } from "../../wire";

export function DayCalendar({ today, shown }: { today: Today; shown: string }) {
  const [month, setMonth] = useState(monthOf(shown));
  const { answer, refusal } = useAnswer(
    () => request("GET", "/api/daily/{day}/calendar", { path: { day: month } }),
    [month, today.day, today.attempt, today.running_late?.day],
  );
  return (
    <>
      <div class="row calendar-head">
        <h3 aria-live="polite">{monthName(month)}</h3>
        <IconButton
          icon="left"
          label={t`Earlier month`}
          onClick={() => setMonth(monthOf(month, -1))}
        />
        <IconButton
          icon="right"
          label={t`Later month`}
          disabled={month === monthOf(today.day)}
          onClick={() => setMonth(monthOf(month, 1))}
        />
      </div>
      <div class="calendar figures" style={{ "--first": weekday(month) + 1 }}>
        {weekdayNames().map((name) => (
          <small key={name} aria-hidden="true">
            {name}
          </small>
        ))}
        {daysOfMonth(month).map((date) => {
          const day = answer?.days.find(({ day }) => day === date);
          if (!day) return <span key={date}>{dayNumber(date)}</span>;
          const home = date === today.day && !today.running_late;
          return <DayLink key={date} {...day} home={home} shown={date === shown} />;
        })}
      </div>
      <p class="muted small">
        {refusal?.message ?? t`Pick a past day for its leaderboard and replays, or to practise it.`}
      </p>
    </>
  );
}

const dayNumber = (day: string): number => Number(day.slice(8));

/** `home` marks the day that /daily itself shows. */
function DayLink(props: Day & { home: boolean; shown: boolean }) {
  const { day, grade, running, result, home, shown } = props;
  const state = result ? scoreText(result) : running ? t`your clock is running` : t`not played`;
  const label = `${dayName(day)}, ${gradeName(grade).toLocaleLowerCase()}: ${state}`;
  return (
    <a
      href={home ? "/daily" : `/daily/${day}`}
      title={label}
      aria-current={shown ? "date" : undefined}
      data-result={result && (result.cards === DECK_SIZE ? "won" : "played")}
    >
      <span class="visually-hidden">{label}</span>
      <span aria-hidden="true">{dayNumber(day)}</span>
      {result && <b aria-hidden="true">{result.cards}</b>}
      {running && <b aria-hidden="true">…</b>}
    </a>
  );
}
