import type { ComponentChildren } from "preact";
import { asPlayer, createRoom } from "../net/session";
import { PlayedBefore } from "../profile/PlayedBefore";
import { replayPath } from "../replay/paths";
import { EnterButton } from "../room/EnterButton";
import { capitalised, count, scoreText } from "../ui/format";
import { Icon } from "../ui/Icon";
import { useNow } from "../ui/useNow";
import type { DailyResult, Day, RoomCodes } from "../wire";
import { dayName, localTime, timeLeft } from "./days";
import { ReminderButton } from "./Reminder";
import { ShareButton, Squares } from "./Score";
import type { TimedToday } from "./useToday";
import "./daily.css";

export const attemptTerms = (seconds: number): string =>
  `You get one attempt of up to ${count(seconds / 60, "minute")}.`;

export function TodayBanner({ today }: { today: TimedToday }) {
  const { day, result } = today;
  return (
    <Banner {...today} title="Today's deal">
      {result ? (
        <div class="row filled">
          <ShareButton day={day} result={result} streak={result.streak} />
          <ReplayLink record={result.record} />
        </div>
      ) : (
        <>
          <p>It can be won, and everyone plays the same cards. {attemptTerms(today.time_limit)}</p>
          <div class="row filled">
            <EnterButton label="Play today's deal" ask={() => asPlayer("POST", "/daily/attempt")} />
          </div>
          <PlayedBefore />
        </>
      )}
      <DayFacts today={today} />
      {today.streak > 0 && <ReminderButton />}
    </Banner>
  );
}

/** With `ready`, a new deal can be played already, so there is nothing to count down to. */
export function DayFacts({ today, ready }: { today: TimedToday; ready?: boolean }) {
  return (
    <dl class="day-facts figures">
      <div>
        <dt>Streak</dt>
        <dd>
          <Icon name="flame" /> {count(today.streak, "day")}
        </dd>
      </div>
      <div>
        <dt>{ready ? "Next deal" : `Next deal, ${localTime(today.ends_at)}`}</dt>
        <dd>{ready ? "Ready now" : <UntilTomorrow today={today} />}</dd>
      </div>
    </dl>
  );
}

export function RunningBanner(props: Day & { room: RoomCodes; late: boolean }) {
  const { day, grade, room, late } = props;
  return (
    <Banner day={day} grade={grade} title="Your clock is running">
      <p>
        Your cards are as you left them. The score counts even if you don't go back.
        {late && " You can play today's deal afterwards."}
      </p>
      <div class="row filled">
        <EnterButton label="Resume your attempt" ask={async () => room} />
      </div>
    </Banner>
  );
}

export function UntilTomorrow({ today }: { today: TimedToday }) {
  return <span role="timer">{timeLeft(today.ends_at - useNow(today.clock, 500))}</span>;
}

export function PastBanner({ past }: { past: Day }) {
  const { day, seed, result } = past;
  return (
    <Banner {...past} title="You didn't play this day">
      {seed && (
        <EnterButton label="Practise this deal" ask={() => createRoom({ practice: true, day })} />
      )}
      {!result && <PlayedBefore />}
      {result && (
        <div class="row filled">
          <ShareButton day={day} result={result} streak={result.streak} look="" />
          <ReplayLink record={result.record} />
        </div>
      )}
      <div class="muted small">
        {seed ? (
          <p>
            Seed <code class="seed">{seed}</code>
          </p>
        ) : (
          <p>Some may still be playing. The deal opens {localTime(past.opens_at)}.</p>
        )}
        <p>
          {seed && "Practice isn't ranked. "}
          <a href="/daily">Go to today's deal</a>
        </p>
      </div>
    </Banner>
  );
}

interface BannerProps {
  day: string;
  grade: string | null;
  /** It takes the title's place. */
  result?: Pick<DailyResult, "cards" | "time_ms"> | null;
  title?: string;
  children: ComponentChildren;
}

export function Banner({ day, grade, result, title, children }: BannerProps) {
  return (
    <section class="felt on-felt banner stack day-banner">
      <div>
        <p class="eyebrow">
          {dayName(day)} · {capitalised(grade ?? "")}
        </p>
        <h1>{result ? scoreText(result) : title}</h1>
      </div>
      {result && <Squares cards={result.cards} />}
      {children}
    </section>
  );
}

export function ReplayLink({ record }: { record: string }) {
  return (
    <a class="button" href={replayPath(record)}>
      <Icon name="eye" />
      Replay
    </a>
  );
}
