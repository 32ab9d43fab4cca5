import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useSignal } from "@preact/signals";
import { useCallback, useEffect, useMemo, useState } from "preact/hooks";
import { preferences } from "../browser/preferences";
import { playSound } from "../browser/sound";
import { useUndisturbed } from "../browser/upgrade";
import { Game } from "../engine/game";
import { type Move, START_OVER } from "../engine/moves";
import { isSolo, racersIn, type Seated } from "../net/seated";
import { useTitle } from "../parts/frame/Frame";
import { OptionsButton } from "../parts/frame/Options";
import { Table } from "../parts/table/Table";
import { useDeadEnd } from "../parts/table/useDeadEnd";
import { announce } from "../widgets/announce";
import { secondsLeft, useNow } from "../widgets/time";
import { useWakeLock } from "../widgets/useWakeLock";
import type { Board } from "../wire";
import { DeadEndNote, Notes } from "./Notes";
import { isLow, keepFocusOffButtons } from "./Race";
import { RaceChat } from "./RaceChat";

const WARNING_S = 30;

/**
 * A closed round's deal, played out in this browser alone. The seat stays connected, so the next
 * countdown takes this screen's place.
 */
export function PlayingOn({ onStop, ...seated }: Seated & { onStop: () => void }) {
  const { connection, room } = seated;
  const game = useSignal(useMemo(() => whereTheyWere(seated), []));
  const { cards, won, rules } = game.value;
  const [winShown, setWinShown] = useState(won);
  const deadEnd = useDeadEnd(game);
  const remark = useSignal("");
  const title = t`Playing on`;
  useTitle(title);
  useUndisturbed();
  useWakeLock();

  const play = useCallback((moves: Move[]) => {
    game.value = game.peek().replay(moves).game;
    connection.playedOn.write({ deckHash: room.deal?.deck_hash, moves: game.peek().moves });
  }, []);
  const onWinShown = useCallback(() => setWinShown(true), []);
  const showRemark = useCallback((text: string) => {
    remark.value = text;
  }, []);
  const restart = () => play([START_OVER, ...game.peek().moves.slice(0, room.inherited)]);

  const notes = (
    <Notes remark={remark}>
      <NextStart {...seated} />
      <DeadEndNote
        deadEnd={deadEnd}
        mayRestart={rules.restart}
        othersRacing={false}
        onMoves={play}
        onAsk={(question) => (question === "restart" ? restart() : onStop())}
      />
      <p class="callout">{reassurance(seated)}</p>
    </Notes>
  );
  return (
    <main
      class="race"
      data-roomy="false"
      data-low={isLow.value}
      data-left-handed={preferences.leftHanded.value}
    >
      <h1 class="visually-hidden" ref={announce}>
        {title}
      </h1>
      <div class="race-side on-felt" onMouseDownCapture={keepFocusOffButtons}>
        <div class="race-status figures">
          <p class="race-place">
            <Trans>
              <b>{cards}</b> <span>of 52</span>
            </Trans>
          </p>
        </div>
        {isLow.value && notes}
        <div class="race-actions">
          {!isSolo(room) && <RaceChat connection={connection} />}
          <OptionsButton />
          <button type="button" class="button small finish" onClick={onStop}>
            {t`Results`}
          </button>
        </div>
      </div>
      <div class="race-table">
        <Table
          game={game.value}
          onMoves={won ? undefined : play}
          onRemark={showRemark}
          onWinShown={onWinShown}
        />
        {winShown && (
          <div class="race-done on-felt">
            <section class="panel stack" role="status">
              <h2 ref={announce}>{t`All 52 cards up!`}</h2>
              <button type="button" class="button gold large" onClick={onStop}>
                {t`Back to the results`}
              </button>
            </section>
          </div>
        )}
      </div>
      {!isLow.value && notes}
    </main>
  );
}

/** This browser's moves, unless the run went on elsewhere without them. */
function whereTheyWere({ connection, room }: Seated): Game {
  const [stored, kept] = [room.moves ?? [], connection.playedOn.read()];
  const follows =
    kept &&
    kept.deckHash === room.deal?.deck_hash &&
    stored.every((move, i) => move === kept.moves[i]);
  const dealt = Game.deal(room.opening as Board, room.deal?.rules, room.play_on ?? []);
  return dealt.replay(follows ? kept.moves : stored).game;
}

function reassurance({ room, lobby }: Seated): string {
  if (isSolo(room)) return t`This doesn't change your result.`;
  const others = racersIn(lobby).filter(({ player }) => player !== room.you);
  return others.length && others.every(({ ready }) => ready)
    ? t`The others are ready for the next round.`
    : t`This doesn't count. You'll be called for the next round.`;
}

/** The last seconds before a round that will start by itself. A match's host can hold it. */
function NextStart({ connection, lobby }: Seated) {
  const startsAt = lobby.deadline ?? lobby.pause_ends_at;
  const seconds = secondsLeft(startsAt ?? 0, useNow(connection.socket, 250));
  const soon = !!startsAt && seconds <= WARNING_S;
  useEffect(() => {
    if (soon) playSound("lastMinute");
  }, [soon]);
  if (!soon) return null;
  return (
    <p class="callout warning">
      <span class="figures">
        <Trans>
          The round starts in <span role="timer">{seconds} s</span>.
        </Trans>
      </span>
      {lobby.pause_ends_at && connection.isHost.value && (
        <button
          type="button"
          class="button small"
          onClick={() => connection.send({ type: "hold" })}
        >
          {t({ message: "Hold", context: "match pause" })}
        </button>
      )}
    </p>
  );
}
