import { t } from "@lingui/core/macro";
import { Frame } from "../ui/Frame";
import { Loading, Notice } from "../ui/Notice";
import { Unavailable } from "../ui/Unavailable";
import type { Day } from "../wire";
import { PastBanner, RunningBanner, TodayBanner } from "./Banners";
import { Calendar } from "./Calendar";
import { ChosenLeaderboard } from "./ChosenLeaderboard";
import { dayName } from "./days";
import { Places } from "./Places";
import { inPlay, type TimedToday, useDay, useToday } from "./useToday";

/** The daily of the day in the address, or else the one that the visitor is playing, or today's. */
export function Daily({ id }: { id: string }) {
  const { answer: today, refusal } = useToday();
  if (!today) return refusal ? <Unavailable what="daily" refusal={refusal} /> : <Loading />;
  if (!id) return <DayPage today={today} day={inPlay(today) ?? today} />;
  return <NamedDay id={id} today={today} />;
}

function NamedDay({ id, today }: { id: string; today: TimedToday }) {
  const { answer: day, refusal } = useDay(id, today);
  if (day) return <DayPage today={today} day={day} />;
  if (!refusal) return <Loading />;
  return (
    <Frame title={t`The daily`}>
      <Notice title={t`No deal to show`} text={refusal.message}>
        <a class="button primary" href="/daily">
          {t`Today's deal`}
        </a>
      </Notice>
    </Frame>
  );
}

function DayPage({ today, day }: { today: TimedToday; day: Day }) {
  const isToday = day.day === today.day;
  return (
    <Frame title={isToday ? t`The daily` : dayName(day.day)}>
      <div class="day-page">
        <div class="stack">
          {day.running ? (
            <RunningBanner {...day} room={day.running} late={!isToday} />
          ) : isToday ? (
            <TodayBanner today={today} />
          ) : (
            <PastBanner past={day} />
          )}
          {day.result && (
            <Places
              day={day.day}
              result={day.result}
              streak={day.result.streak}
              over={!isToday}
              settled={!!day.seed}
            />
          )}
        </div>
        <ChosenLeaderboard day={day.day} today={today.day} open={!!day.seed} />
        <Calendar key={day.day} today={today} shown={day.day} />
      </div>
    </Frame>
  );
}
