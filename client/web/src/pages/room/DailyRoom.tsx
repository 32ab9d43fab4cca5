// The room of one player's attempt, before the cards and after them.

import { t } from "@lingui/core/macro";
import type { Seated } from "../../net/seated";
import { attemptTerms, Banner, DayFacts, ReplayLink } from "../../parts/daily/Banners";
import { ChosenLeaderboard } from "../../parts/daily/ChosenLeaderboard";
import { Places } from "../../parts/daily/Places";
import { ShareButton } from "../../parts/daily/Score";
import { useDay, useToday } from "../../parts/daily/today";
import { Unavailable } from "../../parts/frame/Unavailable";
import { RecoveryOffer } from "../../parts/player/RecoveryKey";
import { PlayedBefore } from "../../parts/player/SignIn";
import { YourName } from "../../parts/player/YourName";
import { ReviewLink } from "../../parts/replay/RunActions";
import { Feats } from "../../room/Feats";
import { RoomFrame } from "../../room/RoomFrame";
import { Loading, Notice } from "../../widgets/Notice";

export function DailyLobby(seated: Seated) {
  const { connection, lobby } = seated;
  const { answer: today, refusal } = useToday();
  if (!today) return refusal ? <Unavailable what="daily" refusal={refusal} /> : <Loading />;
  const over = connection.refusal.value?.code === "day_over" || lobby.day !== today.day;
  return (
    <RoomFrame {...seated} title={t`The daily`}>
      {over ? (
        <Notice
          title={t`That day is over`}
          text={t`Its deal can't be started now. There is a new one.`}
        >
          <a class="button primary" href="/daily">
            {t`Today's deal`}
          </a>
        </Notice>
      ) : (
        <div class="room" data-solo="true">
          <Banner day={today.day} grade={today.grade} title={t`Ready when you are`}>
            <ul class="day-terms">
              <li>{attemptTerms(today.time_limit)}</li>
              <li>
                {t`It is spent when the cards appear, and the clock runs on if you close the page.`}
              </li>
              <li>{t`Most cards wins. Between equals, whoever got there first.`}</li>
            </ul>
            <div class="row filled">
              <button
                type="button"
                class="button gold large"
                disabled={!!lobby.starting || connection.isPending("start")}
                onClick={() => connection.send({ type: "start" })}
              >
                {t`Deal the cards`}
              </button>
              <a class="button large" href="/rules">
                {t`Rules first`}
              </a>
            </div>
            <div class="who">
              <YourName />
              <PlayedBefore to="/daily" />
            </div>
          </Banner>
        </div>
      )}
    </RoomFrame>
  );
}

export function DailyResults(seated: Seated) {
  const { connection, room } = seated;
  const [result, date] = [connection.standing.value, room.deal?.day];
  const { answer: today } = useToday();
  const { answer: day } = useDay(date ?? "today", today);
  if (!result || !date || !room.record) return <Loading />;
  const over = !!today && today.day !== date;
  const streak = day?.result?.streak ?? 0;
  return (
    <RoomFrame {...seated} title={t`Your daily`}>
      <div class="day-page">
        <div class="stack">
          <Banner day={date} grade={room.deal?.grade ?? null} result={result}>
            <Feats {...seated} />
            <div class="row filled">
              <ShareButton day={date} result={result} streak={streak} />
              <ReplayLink record={room.record} />
              <ReviewLink record={room.record} player={result.player} />
            </div>
            <p class="muted">
              <a href="/daily">{over ? t`Go to today's deal` : t`Back to the daily`}</a>
            </p>
            {today && <DayFacts today={today} ready={over && !today.result} />}
            <YourName />
            <RecoveryOffer streak={streak} />
          </Banner>
          <Places day={date} result={result} streak={streak} over={over} settled={!!day?.seed} />
        </div>
        {today && <ChosenLeaderboard day={date} today={today.day} open={!!day?.seed} />}
      </div>
    </RoomFrame>
  );
}
