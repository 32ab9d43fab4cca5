import { t } from "@lingui/core/macro";
import { dayName } from "../../language/days";
import { PastBanner, RunningBanner, TodayBanner } from "../../parts/daily/Banners";
import { ChosenLeaderboard } from "../../parts/daily/ChosenLeaderboard";
import { Places } from "../../parts/daily/Places";
import { inPlay, type TimedToday, useDay, useToday } from "../../parts/daily/today";
import { Frame } from "../../parts/frame/Frame";
import { Unavailable } from "../../parts/frame/Unavailable";
import { Fold } from "../../widgets/Fold";
import { Loading, Notice } from "../../widgets/Notice";
import type { Day } from "../../wire";
import { DayCalendar } from "./DayCalendar";

/** The daily of the day in the address, or else the one that the visitor is playing, or today's. */
export function DailyPage({ id }: { id: string }) {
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
        <div class="panel folds">
          <Fold title={t`Calendar`} note={t`Earlier days`} open={!isToday}>
            <DayCalendar key={day.day} today={today} shown={day.day} />
          </Fold>
        </div>
      </div>
    </Frame>
  );
}
