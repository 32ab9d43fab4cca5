import { DECK_SIZE } from "../../engine/cards";
import { useTitle } from "../../ui/Frame";
import { clockTime, ordinal } from "../../ui/format";
import { useNow } from "../../ui/useNow";
import { starters } from "../../ui/verdict";
import { LAST_MINUTE_MS, secondsTo } from "../clock";
import type { Seated } from "../seated";

/** Your place and the time, large enough to read without looking away from the cards. */
export function Status({ connection, room }: Seated) {
  const now = useNow(connection.socket);
  const { starts_at, ends_at } = connection.clock.value ?? { starts_at: now, ends_at: null };
  const field = starters(connection.standings.value).length;
  const own = connection.standing.value;
  const place = ordinal(own?.rank ?? 1);
  // A winner's clock stops at their time, instead of running out under the celebration.
  const won = own?.state === "won";
  const left = ends_at === null || won ? null : ends_at - Math.max(now, starts_at);
  const played = won ? own.time_ms : now - starts_at;
  const absent = own?.started === false;
  const racing = absent ? "Didn't start" : field > 1 ? `${place} of ${field}` : "Playing";
  useTitle(room.phase === "countdown" ? `${secondsTo(starts_at, now)}… Get ready!` : racing);
  return (
    <div class="race-status figures">
      {absent ? (
        <p class="race-place">
          <b>–</b> <span>didn't start</span>
        </p>
      ) : field > 1 ? (
        <p class="race-place">
          <b key={place}>{place}</b> <span>of {field}</span>
        </p>
      ) : (
        <p class="race-place">
          <b>{connection.own.game.value?.cards ?? 1}</b> <span>of {DECK_SIZE}</span>
        </p>
      )}
      <p
        class="race-clock"
        role="timer"
        aria-label={left === null ? "Time played" : "Time left"}
        data-urgent={left !== null && left <= LAST_MINUTE_MS}
      >
        {clockTime(left ?? played - 999)}
      </p>
    </div>
  );
}
