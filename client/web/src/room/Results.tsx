import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { ComponentChildren } from "preact";
import { isWide } from "../browser/media";
import { dealName } from "../language/deals";
import { ordinal, scoreText, sentences } from "../language/format";
import { isSolo, ownSeat, peopleIn, type Seated } from "../net/seated";
import { ChatFold } from "../parts/chat/Chat";
import { GradeChoice, VariantChoice } from "../parts/entry/DealChoices";
import { lazy } from "../parts/frame/lazy";
import { MatchPanel } from "../parts/match/MatchPanel";
import { MatchPodium } from "../parts/match/MatchPodium";
import {
  counted,
  crowning,
  isUnderWay,
  placing,
  progressOf,
  roundName,
  whyForFun,
} from "../parts/match/words";
import { RecoveryOffer } from "../parts/player/RecoveryKey";
import { RunActions } from "../parts/replay/RunActions";
import { Podium } from "../parts/standings/Podium";
import { Standings } from "../parts/standings/Standings";
import { headline, podiumOf, starters } from "../parts/standings/verdict";
import { Fold } from "../widgets/Fold";
import { useShortlist } from "../widgets/useShortlist";
import type { Clock, Match, Standing } from "../wire";
import { Feats } from "./Feats";
import { InvitationFold } from "./InvitationPanel";
import { NextRound } from "./NextRound";
import { RoomFrame } from "./RoomFrame";
import { BankFold, SeatsFold } from "./Seats";
import { SettingsFold } from "./SettingsPanel";

const RoomsGroup = lazy(
  async () => (await import("../parts/group/RoomsGroup")).RoomsGroup,
  "extra",
);

const NextHeadStarts = lazy(async () => (await import("./HeadStarts")).NextHeadStarts, "extra");

const endings = (): Record<Clock["reason"], string> => ({
  done: "",
  limit: t`Time ran out`,
  win: t`Time ran out after the win`,
  idle: t`Closed when nobody was moving`,
  host: t`Ended by the host`,
});

export function Results({ onPlayOn, ...seated }: Seated & { onPlayOn?: () => void }) {
  const { connection, room } = seated;
  const solo = isSolo(room);
  const match = connection.match.value;
  const ofRound = headline(connection.standings.value, room.winners ?? [], room.you);
  const title = match?.over ? crowning(match, room.you) : ofRound;
  const table = !!match?.played && <MatchPanel match={match} you={room.you} />;
  const { seats, head_starts_suggested } = seated.lobby;
  const headStarts =
    (head_starts_suggested && connection.isHost.value) ||
    seats.some((seat) => seat.head_start && seat.presence !== "away" && !seat.sitting_out);
  const playOn = onPlayOn && (
    <p class="play-on">
      <button type="button" class="button gold large" onClick={onPlayOn}>
        {t`Play your deal out`}
      </button>
    </p>
  );
  return (
    <RoomFrame {...seated} title={title}>
      <div class="room" data-solo={solo}>
        <div class="stack">
          <section class="felt on-felt banner outcome" data-paused={isUnderWay(match)}>
            {match?.over ? (
              <MatchOutcome {...seated} match={match} title={title} playOn={playOn} />
            ) : (
              <RoundOutcome {...seated} title={title} playOn={playOn} />
            )}
            <Feats {...seated} />
            <WhatNext {...seated} />
          </section>
          {headStarts && <NextHeadStarts {...seated} />}
          {!isWide.value && table}
          {seated.lobby.of_group && <RoomsGroup {...seated} />}
          <RoundResults {...seated} title={match?.over ? t`The last round` : t`Results`} />
          {connection.standing.value && room.policy.counts && <RecoveryOffer />}
        </div>
        <div class="stack">
          {isWide.value && table}
          <div class="panel folds">
            {!solo && <RestOfRoom {...seated} />}
            <DealFacts {...seated} />
          </div>
        </div>
      </div>
    </RoomFrame>
  );
}

function RestOfRoom(seated: Seated) {
  const { connection, lobby } = seated;
  const company = peopleIn(lobby).length > 1 || lobby.watchers > 0;
  return (
    <>
      {(company || connection.chat.value.length > 0) && <ChatFold connection={connection} />}
      <SeatsFold {...seated} />
      <SettingsFold {...seated} />
      <InvitationFold {...seated} />
      <BankFold {...seated} />
    </>
  );
}

interface OutcomeProps extends Seated {
  title: string;
  playOn: ComponentChildren;
}

function RoundOutcome({ title, playOn, ...seated }: OutcomeProps) {
  const { connection, room } = seated;
  const standings = connection.standings.value;
  const own = connection.standing.value;
  const [match, seat] = [connection.match.value, ownSeat(seated)];
  const forFun = match && seat && !seat.sitting_out && whyForFun(match, seat);
  const winners = room.winners ?? [];
  const soloName = room.kind === "challenge" ? t`Challenge` : t`Practice`;
  const context = [
    isSolo(room) ? soloName : roundName(room, match),
    match?.played && !counted(room, match) && t`Not counted`,
    endings()[room.clock?.reason ?? "done"],
  ];
  return (
    <>
      <p class="eyebrow">{context.filter(Boolean).join(" · ")}</p>
      <h1>{title}</h1>
      {own && (
        <p>
          {own.started
            ? ownResult(own, winners.length ? starters(standings).length : 0)
            : missed(seated)}
        </p>
      )}
      {forFun && <p class="for-fun">{forFun}</p>}
      {playOn}
      {!isSolo(room) && <Podium {...podiumOf(standings, winners)} you={room.you} />}
    </>
  );
}

/** `racers` is how many were placed. In a round without a winner, nobody is. */
function ownResult(own: Standing, racers: number): string {
  const [place, score] = [ordinal(own.rank), scoreText(own)];
  return racers > 1 && !own.for_fun
    ? t`You came ${place} of ${racers}, with ${score}.`
    : t`You reached ${score}.`;
}

/** What not starting has cost the player. A team misses a round only if all its members do. */
function missed({ connection, room }: Seated): string {
  const [match, own] = [connection.match.value, connection.standing.value];
  if (match?.format !== "knockout" || own?.for_fun || !counted(room, match))
    return t`You didn't start, so this round doesn't count for you.`;
  return match.teams
    ? t`You didn't start. A team that misses a round comes last in it.`
    : t`You didn't start, so you came last in this round.`;
}

function MatchOutcome({ room, match, title, playOn }: OutcomeProps & { match: Match }) {
  return (
    <>
      <p class="eyebrow">{progressOf(match)}</p>
      <h1>{title}</h1>
      <p>
        {placing(match, room.you)} <a href={`/match/${match.id}`}>{t`See the whole match`}</a>
      </p>
      {playOn}
      <MatchPodium match={match} you={room.you} />
    </>
  );
}

function RoundResults({ title, ...seated }: Seated & { title: string }) {
  const { connection, room } = seated;
  const standings = connection.standings.value;
  const own = connection.standing.value;
  const [shown, showAll] = useShortlist(standings, room.you);
  const lasted = (room.clock?.ends_at ?? 0) - (room.clock?.starts_at ?? 0);
  const playedOn = standings.some(({ kind, time_ms }) => kind !== "person" && time_ms > lasted);
  const actionsFor = own?.started ? own : standings[0];
  return (
    <section class="panel stack" aria-label={t`Results`}>
      {room.record && actionsFor && <RunActions record={room.record} run={actionsFor} />}
      {standings.length > 1 && (
        <>
          <h2>{title}</h2>
          <Standings standings={shown} you={room.you} winners={room.winners ?? []} />
          {showAll}
          <Fold title={t`How places are decided`}>
            <p class="muted small">
              {sentences(
                t`Most cards wins. Between equals, whoever got there first.`,
                standings.some(({ head_start }) => head_start) &&
                  t`» marks a head start: that much of a winning game was already played.`,
                standings.some(({ handicap }) => handicap) &&
                  t`Extra cards count for points, but not for these places.`,
                playedOn &&
                  t`A bot or a ghost scores all that it would have reached by the time limit.`,
              )}
            </p>
          </Fold>
        </>
      )}
    </section>
  );
}

function WhatNext(seated: Seated) {
  const { connection, room, lobby } = seated;
  if (room.kind === "challenge") {
    return (
      <a class="button primary large" href={`/challenge/${room.challenge}`}>
        {t`See the challenge`}
      </a>
    );
  }
  if (!isSolo(room)) return <NextRound {...seated} />;
  return (
    <div class="stack">
      <VariantChoice
        value={lobby.settings.variant}
        onChange={(variant) => connection.send({ type: "configure", variant })}
      />
      <GradeChoice
        value={lobby.settings.grade}
        onChange={(grade) => connection.send({ type: "configure", grade })}
      />
      <button
        type="button"
        class="button primary large"
        disabled={!!lobby.starting || connection.isPending("start")}
        onClick={() => connection.send({ type: "start" })}
      >
        {lobby.starting ? t`Preparing the deal…` : t`New deal`}
      </button>
    </div>
  );
}

function DealFacts({ room: { deal } }: Seated) {
  if (!deal) return null;
  const hash = deal.deck_hash;
  return (
    <Fold title={t`The deal`} note={dealName(deal)}>
      <p class="muted small">
        <Trans>
          <code>{hash}</code> was announced before the cards were dealt. Download the record from
          the replay, and <code>canfield-race verify --hash</code> checks the deck against it.
        </Trans>
      </p>
    </Fold>
  );
}
