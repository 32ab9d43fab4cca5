import { request } from "../net/api";
import { useAnswer } from "../net/useAnswer";
import { Frame } from "../ui/Frame";
import { Loading, Notice } from "../ui/Notice";
import { Unavailable } from "../ui/Unavailable";
import type { Day } from "../wire";
import { PastBanner, TodayBanner } from "./Banners";
import { Calendar } from "./Calendar";
import { ChosenLeaderboard } from "./ChosenLeaderboard";
import { dayName } from "./days";
import { type TimedToday, useToday } from "./useToday";

/** Today's daily, or that of the day in the address. */
export function Daily({ id }: { id: string }) {
  const { answer: today, refusal } = useToday();
  if (refusal) return <Unavailable what="daily" refusal={refusal} />;
  if (!today) return <Loading />;
  if (!id) return <DayPage key={today.day} today={today} day={today} />;
  return <NamedDay id={id} today={today} />;
}

function NamedDay({ id, today }: { id: string; today: TimedToday }) {
  const { answer: day, refusal } = useAnswer(() => request<Day>("GET", `/daily/${id}`), [today]);
  if (day) return <DayPage today={today} day={day} />;
  if (!refusal) return <Loading />;
  return (
    <Frame title="The daily">
      <Notice title="No deal to show" text={refusal.message}>
        <a class="button primary" href="/daily">
          Today's deal
        </a>
      </Notice>
    </Frame>
  );
}

function DayPage({ today, day }: { today: TimedToday; day: Day }) {
  const live = day.day === today.day;
  return (
    <Frame title={live ? "The daily" : dayName(day.day)}>
      <div class="day-page">
        {live ? <TodayBanner today={today} /> : <PastBanner past={day} />}
        <ChosenLeaderboard day={day.day} live={live} open={!!day.seed} />
        <Calendar today={today} shown={day.day} />
      </div>
    </Frame>
  );
}
