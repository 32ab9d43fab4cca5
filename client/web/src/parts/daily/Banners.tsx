import { plural, t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { ComponentChildren } from "preact";
import { replayPath } from "../../browser/paths";
import { dayName, localTime } from "../../language/days";
import { gradeName } from "../../language/deals";
import { scoreText, sentences } from "../../language/format";
import { asPlayer, createRoom, player } from "../../net/session";
import { Fold } from "../../widgets/Fold";
import { Icon } from "../../widgets/Icon";
import type { DailyResult, Day, RoomCodes } from "../../wire";
import { EnterButton } from "../entry/EnterButton";
import { PlayedBefore } from "../player/SignIn";
import { ReviewLink } from "../replay/RunActions";
import { TooQuick } from "../standings/TooQuick";
import { survived } from "./DailyCard";
import { ReminderButton } from "./Reminder";
import { ShareButton, Squares } from "./Score";
import type { TimedToday } from "./today";
import { UntilTomorrow } from "./today";

export function attemptTerms(seconds: number): string {
  const minutes = seconds / 60;
  return t`You get one attempt of up to ${plural(minutes, { one: "# minute", other: "# minutes" })}.`;
}

export function TodayBanner({ today }: { today: TimedToday }) {
  const { day, result } = today;
  return (
    <Banner {...today} title={t`Today's deal`}>
      {result ? (
        <div class="row filled">
          <ShareButton day={day} result={result} streak={result.streak} />
          <ReplayLink record={result.record} />
          {player.value && <ReviewLink record={result.record} player={player.value.id} />}
        </div>
      ) : (
        <>
          <p>
            {sentences(
              t`It can be won, and everyone plays the same cards.`,
              attemptTerms(today.time_limit),
            )}
          </p>
          <div class="row filled">
            <EnterButton
              label={t`Play today's deal`}
              ask={() => asPlayer("POST", "/api/daily/attempt")}
            />
          </div>
          <PlayedBefore />
        </>
      )}
      <DayFacts today={today} />
      {today.forgiven && <p class="muted small">{survived(today.forgiven)}</p>}
      {today.streak > 0 && <ReminderButton />}
    </Banner>
  );
}

/** With `ready`, a new deal can be played already, so there is nothing to count down to. */
export function DayFacts({ today, ready }: { today: TimedToday; ready?: boolean }) {
  const [days, time] = [today.streak, localTime(today.ends_at)];
  return (
    <dl class="day-facts figures">
      <div>
        <dt>{t({ message: "Streak", comment: "Days in a row on which the daily was played." })}</dt>
        <dd>
          <Icon name="flame" /> {plural(days, { one: "# day", other: "# days" })}
        </dd>
      </div>
      <div>
        <dt>{ready ? t`Next deal` : t`Next deal, ${time}`}</dt>
        <dd>{ready ? t`Ready now` : <UntilTomorrow today={today} />}</dd>
      </div>
    </dl>
  );
}

export function RunningBanner(props: Day & { room: RoomCodes; late: boolean }) {
  const { day, grade, room, late } = props;
  return (
    <Banner day={day} grade={grade} title={t`Your clock is running`}>
      <p>
        {sentences(
          t`Your cards are as you left them. The score counts even if you don't go back.`,
          late && t`You can play today's deal afterwards.`,
        )}
      </p>
      <div class="row filled">
        <EnterButton label={t`Resume your attempt`} ask={async () => room} />
      </div>
    </Banner>
  );
}

export function PastBanner({ past }: { past: Day }) {
  const { day, seed, result } = past;
  const time = localTime(past.opens_at);
  return (
    <Banner {...past} title={t`You didn't play this day`}>
      {seed && (
        <EnterButton
          label={t`Practise this deal`}
          ask={() => createRoom({ practice: true, day })}
        />
      )}
      {!result && <PlayedBefore />}
      {result && (
        <div class="row filled">
          <ShareButton day={day} result={result} streak={result.streak} look="" />
          <ReplayLink record={result.record} />
          {player.value && <ReviewLink record={result.record} player={player.value.id} />}
        </div>
      )}
      <div class="muted small">
        {seed ? (
          <Fold title={t`The deal`}>
            <p>
              <Trans>
                Seed <code class="seed">{seed}</code>
              </Trans>
            </p>
          </Fold>
        ) : (
          <p>{t`Some may still be playing. The deal opens ${time}.`}</p>
        )}
        <p>
          {seed && t`Practice isn't ranked.`} <a href="/daily">{t`Go to today's deal`}</a>
        </p>
      </div>
    </Banner>
  );
}

interface BannerProps {
  day: string;
  grade: Day["grade"] | null;
  /** It takes the title's place. */
  result?: (Pick<DailyResult, "cards" | "time_ms"> & { too_quick?: boolean }) | null;
  title?: string;
  children: ComponentChildren;
}

export function Banner({ day, grade, result, title, children }: BannerProps) {
  return (
    <section class="felt on-felt banner stack day-banner">
      <div>
        <p class="eyebrow">
          {dayName(day)} · {grade && gradeName(grade)}
        </p>
        <h1>{result ? scoreText(result) : title}</h1>
      </div>
      {result && <Squares cards={result.cards} />}
      {result?.too_quick && <TooQuick />}
      {children}
    </section>
  );
}

export function ReplayLink({ record }: { record: string }) {
  return (
    <a class="button" href={replayPath(record)}>
      <Icon name="eye" />
      {t({ message: "Replay", comment: "A noun: the recording of a round." })}
    </a>
  );
}
