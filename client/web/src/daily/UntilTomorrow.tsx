import { useNow } from "../ui/useNow";
import { timeLeft } from "./days";
import type { TimedToday } from "./useToday";

export function UntilTomorrow({ today }: { today: TimedToday }) {
  return <span role="timer">{timeLeft(today.ends_at - useNow(today.clock, 500))}</span>;
}
