import { count, scoreText } from "../ui/format";
import { Icon } from "../ui/Icon";
import { UntilTomorrow } from "./Banners";
import type { TimedToday } from "./useToday";

const ACTIONS = { unspent: "Play", running: "Resume", spent: "Results" };

/** The way to the daily from another page. It keeps its place while `today` loads. */
export function DailyCard({ today }: { today?: TimedToday }) {
  return (
    <a class="way panel daily-card" href="/daily">
      <Icon name="calendar" />
      <span class="row">
        <b>The daily deal</b>
        {!!today?.streak && <span class="tag brass">{count(today.streak, "day")} in a row</span>}
      </span>
      <span class="muted small figures">
        {today ? <State today={today} /> : "One deal a day, and one attempt."}
      </span>
      <span class="button primary">{ACTIONS[today?.attempt ?? "unspent"]}</span>
    </a>
  );
}

function State({ today }: { today: TimedToday }) {
  if (today.attempt === "running") return <>Your clock is running.</>;
  return (
    <>
      {today.result ? `${scoreText(today.result)}. Next in` : `Today's is ${today.grade}. Ends in`}{" "}
      <UntilTomorrow today={today} />
    </>
  );
}
