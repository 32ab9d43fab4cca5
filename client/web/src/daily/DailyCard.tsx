import { roomPath } from "../room/code";
import { count, scoreText } from "../ui/format";
import { Icon } from "../ui/Icon";
import { UntilTomorrow } from "./Banners";
import { inPlay, type TimedToday } from "./useToday";

/** The way to the daily, or back to a running attempt. It keeps its place while `today` loads. */
export function DailyCard({ today }: { today?: TimedToday }) {
  const room = today && inPlay(today)?.running;
  return (
    <a class="way panel daily-card" href={room ? roomPath(room.code) : "/daily"}>
      <Icon name="calendar" />
      <span class="row">
        <b>The daily deal</b>
        {!!today?.streak && <span class="tag brass">{count(today.streak, "day")} in a row</span>}
      </span>
      <span class="muted small figures">
        {today ? <State today={today} /> : "One deal a day, and one attempt."}
      </span>
      <span class="button primary" data-urgent={!!room}>
        {room ? "Resume" : today?.result ? "Results" : "Play"}
      </span>
    </a>
  );
}

function State({ today }: { today: TimedToday }) {
  if (today.running_late) return <>Your clock is still running on yesterday's deal.</>;
  if (today.running) return <>Your clock is running.</>;
  return (
    <>
      {today.result ? `${scoreText(today.result)}. Next in` : `Today's is ${today.grade}. Ends in`}{" "}
      <UntilTomorrow today={today} />
    </>
  );
}
