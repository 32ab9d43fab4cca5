import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useComputed } from "@preact/signals";
import { clockTime, ordinal } from "../language/format";
import type { Outbox } from "../net/outbox";
import type { Seated } from "../net/seated";
import { useTitle } from "../parts/frame/Frame";
import { starters } from "../parts/standings/verdict";
import { Watchers } from "../room/Seats";
import { LAST_MINUTE_MS, secondsTo, useNow } from "../widgets/time";

/** Your place and the time, large enough to read without looking away from the cards. */
export function RaceStatus({ connection, room, lobby }: Seated) {
  const now = useNow(connection.socket);
  const { starts_at, ends_at } = connection.clock.value ?? { starts_at: now, ends_at: null };
  const own = connection.standing.value;
  // A run for fun has no place, so it is shown like a solo game.
  const racers = own?.for_fun ? 1 : starters(connection.standings.value).length;
  const place = ordinal(own?.rank ?? 1);
  // A winner's clock stops at their time, instead of running out under the celebration.
  const won = own?.state === "won";
  const left = ends_at === null || won ? null : ends_at - Math.max(now, starts_at);
  const played = won ? own.time_ms : now - starts_at;
  const absent = own?.started === false;
  const racing = absent
    ? t`Didn't start`
    : racers > 1
      ? t`${place} of ${racers}`
      : t({ message: "Playing", comment: "Page title during a game alone." });
  const seconds = secondsTo(starts_at, now);
  useTitle(room.phase === "countdown" ? t`${seconds}… Get ready!` : racing);
  return (
    <div class="race-status figures">
      {absent ? (
        <p class="race-place">
          <b>–</b> <span>{t`didn't start`}</span>
        </p>
      ) : racers > 1 ? (
        <p class="race-place">
          <Trans>
            <b key={place}>{place}</b> <span>of {racers}</span>
          </Trans>
        </p>
      ) : (
        <p class="race-place">
          <CardsUp own={connection.own} />
        </p>
      )}
      <p
        class="race-clock"
        role="timer"
        aria-label={left === null ? t`Time played` : t`Time left`}
        data-urgent={left !== null && left <= LAST_MINUTE_MS}
      >
        {clockTime(left ?? played - 999)}
      </p>
      <Watchers watchers={lobby.watchers} />
    </div>
  );
}

function CardsUp({ own }: { own: Outbox }) {
  const cards = useComputed(() => own.game.value?.cards ?? 1).value;
  return (
    <Trans>
      <b>{cards}</b> <span>of 52</span>
    </Trans>
  );
}
