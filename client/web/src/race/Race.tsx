import { t } from "@lingui/core/macro";
import { useComputed, useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useCallback, useState } from "preact/hooks";
import { media } from "../browser/media";
import { preferences } from "../browser/preferences";
import { until } from "../browser/until";
import { useUndisturbed } from "../browser/upgrade";
import { type Move, START_OVER } from "../engine/moves";
import type { Outbox } from "../net/outbox";
import { isSolo, leave, peopleIn, type Seated } from "../net/seated";
import { Chat } from "../parts/chat/Chat";
import { Cheering } from "../parts/chat/ReactionBar";
import { OptionsButton, ShortcutList } from "../parts/frame/Options";
import { roundName } from "../parts/match/words";
import { nearby } from "../parts/standings/places";
import { Standings } from "../parts/standings/Standings";
import { Table, type TableProps } from "../parts/table/Table";
import { useDeadEnd } from "../parts/table/useDeadEnd";
import { announce } from "../widgets/announce";
import { Scroller } from "../widgets/Scroller";
import { useWakeLock } from "../widgets/useWakeLock";
import { BestNews, Callouts } from "./Callouts";
import { Confirm, type Question } from "./Confirm";
import { Countdown } from "./Countdown";
import { FirstMove } from "./FirstMove";
import { Menu } from "./Menu";
import { ByHandNote, DeadEndNote, HintNote, Notes } from "./Notes";
import { Pacers } from "./Pacers";
import { PlaceNews } from "./PlaceNews";
import { RaceChat } from "./RaceChat";
import { RaceStatus } from "./RaceStatus";
import { RunOver } from "./RunOver";
import { Tools } from "./Tools";
import { useHint } from "./useHint";
import { useTimeUp } from "./useTimeUp";

/** Whether the chat and full standings fit beside the table. */
const isRoomy = media("(min-width: 1000px) and (min-height: 680px) and (orientation: landscape)");
/** Whether the table needs the whole height, so that the notes go beside it and not below. */
export const isLow = media("(max-height: 499px) and (orientation: landscape)");

interface Props extends Seated {
  winShown: boolean;
  onWinShown: () => void;
  onWatch: () => void;
  /** A lasting warning, such as a lost connection. It is shown with the notes, off the cards. */
  warning?: ComponentChildren;
}

/** The table, filling the window, with the race beside it. */
export function Race({ winShown, onWinShown, onWatch, warning, ...seated }: Props) {
  const { connection, room } = seated;
  const { own } = connection;
  // This component reads only these facts of the game, so that most moves redraw just the table.
  const dealt = useComputed(() => !!own.game.value).value;
  const won = useComputed(() => !!own.game.value?.won).value;
  const deadEnd = useDeadEnd(own.game);
  const standing = connection.standing.value;
  const timeUp = useTimeUp(connection);
  const open = standing?.state === "racing" && !own.finishing.value && !timeUp;
  const playing = dealt && !won && open;
  const practice = room.kind === "practice";
  const paced = room.kind === "daily" || room.kind === "deal";
  const roomy = isRoomy.value;
  useUndisturbed();
  useWakeLock();
  const mayRestart = !!room.deal?.rules.restart;
  // A small screen has no room for Restart beside the rivals, so there it is in the menu.
  const toolsShown = mayRestart && (practice || roomy);
  const rivalsShown = (roomy ? 6 : 4) - Number(toolsShown);
  // A large head start would otherwise win with one tap.
  const byHand = connection.standings.value.some(({ head_start }) => head_start);
  const hint = useHint(connection);
  const remark = useSignal("");
  const [question, setQuestion] = useState<Question | null>(null);
  const cards = own.game.peek()?.best ?? 1;

  // The callback keeps its identity, so that a change in the standings doesn't redraw the table.
  const play = useCallback((moves: Move[]) => own.play(moves), [own]);
  const showRemark = useCallback((text: string) => {
    remark.value = text;
  }, []);

  const act: Record<Question, () => void> = {
    finish: () => own.finish(),
    restart: () =>
      own.play([START_OVER, ...(own.game.peek()?.moves.slice(0, room.inherited) ?? [])]),
    leave: () => leave(connection),
    async redeal() {
      own.finish();
      await until(() => connection.room.value?.phase === "results");
      connection.send({ type: "start" });
    },
  };

  const notes = (
    <Notes remark={remark}>
      {hint.failure && <p class="callout">{hint.failure}</p>}
      {warning && (
        <p class="callout warning">
          <span>{warning}</span>
        </p>
      )}
      {playing && connection.yetToStart.value && <FirstMove {...seated} />}
      <Callouts {...seated} playing={playing} />
      {playing && hint.shown && <HintNote hint={hint.shown} onMoves={play} />}
      {playing && (
        <DeadEndNote
          deadEnd={deadEnd}
          mayRestart={mayRestart}
          othersRacing={connection.standings.value.some(
            ({ player, kind, state }) =>
              player !== room.you && kind === "person" && state === "racing",
          )}
          onMoves={play}
          onAsk={setQuestion}
          onHint={room.policy.hints ? hint.ask : undefined}
        />
      )}
      {/* These come last, so that they never take the place of a note that has a button. */}
      {playing && <BestNews {...seated} />}
      {playing && <PlaceNews {...seated} />}
      {playing && byHand && <ByHandNote game={own.game} />}
    </Notes>
  );

  return (
    <main
      class="race"
      data-roomy={roomy}
      data-low={isLow.value}
      data-left-handed={preferences.leftHanded.value}
    >
      <h1 class="visually-hidden" ref={announce}>
        {practice ? t`Practice` : roundName(room, connection.match.value)}
      </h1>
      <div
        class="race-side on-felt"
        onMouseDownCapture={keepFocusOffButtons}
        onKeyDownCapture={leaveFieldOnEscape}
      >
        <RaceStatus {...seated} />
        <div class="race-rivals">
          {paced && <Pacers {...seated} rows={rivalsShown} />}
          {!practice && !paced && (
            <Standings
              standings={nearby(connection.standings.value, room.you, rivalsShown)}
              you={room.you}
            />
          )}
          {dealt && toolsShown && (
            <Tools policy={room.policy} disabled={!playing} onHint={hint.ask} onAsk={setQuestion} />
          )}
        </div>
        {roomy &&
          (isSolo(room) ? (
            <Scroller look="race-keys">
              <ShortcutList />
            </Scroller>
          ) : (
            <Chat connection={connection} />
          ))}
        {isLow.value && notes}
        <div class="race-actions">
          {!roomy && !isSolo(room) && <RaceChat connection={connection} />}
          <OptionsButton />
          <Menu
            {...seated}
            onRestart={
              playing && mayRestart && !toolsShown ? () => setQuestion("restart") : undefined
            }
            onLeave={playing ? () => setQuestion("leave") : act.leave}
          />
          <button
            type="button"
            class="button small finish"
            disabled={!playing}
            onClick={() => setQuestion("finish")}
          >
            {t({ message: "Finish", context: "verb" })}
          </button>
        </div>
      </div>
      <div class="race-table">
        {dealt ? (
          <OwnTable
            own={own}
            onMoves={playing ? play : undefined}
            onRemark={showRemark}
            byHand={byHand}
            highlight={hint.shown?.move}
            onWinShown={onWinShown}
          />
        ) : (
          <Countdown {...seated} />
        )}
        {dealt && standing && !playing && (!won || winShown) && (
          <RunOver standing={standing} timeUp={timeUp} onWatch={onWatch}>
            {!isRoomy.value && peopleIn(seated.lobby).length > 1 && (
              <Cheering connection={connection} />
            )}
          </RunOver>
        )}
      </div>
      {!isLow.value && notes}
      {question && playing && (
        <Confirm
          {...seated}
          question={question}
          cards={cards}
          onYes={act[question]}
          onClose={() => setQuestion(null)}
        />
      )}
    </main>
  );
}

function OwnTable({ own, ...props }: Omit<TableProps, "game"> & { own: Outbox }) {
  return own.game.value && <Table game={own.game.value} {...props} />;
}

/** Space draws from the stock, and would instead press whichever button was last clicked. */
export function keepFocusOffButtons(event: MouseEvent): void {
  if ((event.target as Element).closest("button")) event.preventDefault();
}

/** The table ignores keys while the chat's field has the focus, and Escape gives them back. */
function leaveFieldOnEscape({ key, isComposing, target }: KeyboardEvent): void {
  const field = target as HTMLElement;
  if (key === "Escape" && !isComposing && !field.closest("dialog") && field.matches("input"))
    field.blur();
}
