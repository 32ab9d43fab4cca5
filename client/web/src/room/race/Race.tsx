import { useComputed } from "@preact/signals";
import { useCallback, useState } from "preact/hooks";
import { type Move, START_OVER } from "../../engine/moves";
import { media } from "../../media";
import type { Outbox } from "../../net/outbox";
import { until } from "../../net/until";
import { preferences } from "../../preferences";
import { passedWithoutPlay } from "../../table/automatic";
import { Table, type TableProps } from "../../table/Table";
import { announce } from "../../ui/announce";
import { Chat } from "../../ui/Chat";
import { count } from "../../ui/format";
import { Icon, IconButton } from "../../ui/Icon";
import { ShortcutList } from "../../ui/Options";
import { OptionsButton } from "../../ui/OptionsButton";
import { Scroller } from "../../ui/Scroller";
import { Standings } from "../../ui/Standings";
import { useUndisturbed } from "../../upgrade";
import { Watchers } from "../Seats";
import { isSolo, leave, type Seated } from "../seated";
import { Callouts } from "./Callouts";
import { Confirm, type Question } from "./Confirm";
import { Countdown } from "./Countdown";
import { Menu } from "./Menu";
import { nearby } from "./places";
import { RaceChat } from "./RaceChat";
import { RunOver } from "./RunOver";
import { Status } from "./Status";
import { Tools } from "./Tools";
import { useHint } from "./useHint";
import "./race.css";
import "./notes.css";

/** Whether the chat and full standings fit beside the table. */
const isRoomy = media("(min-width: 1000px) and (min-height: 680px) and (orientation: landscape)");

type Props = Seated & { winShown: boolean; onWinShown: () => void; onWatch: () => void };

/** The table, filling the window, with the race beside it. */
export function Race({ winShown, onWinShown, onWatch, ...seated }: Props) {
  const { connection, room, lobby } = seated;
  const { own } = connection;
  // Only these facts of the game, so that most moves draw nothing but the table again.
  const dealt = useComputed(() => !!own.game.value).value;
  const won = useComputed(() => !!own.game.value?.won).value;
  const stalled = useComputed(() => !!own.game.value && passedWithoutPlay(own.game.value)).value;
  const standing = connection.standing.value;
  const playing = dealt && !won && standing?.state === "racing" && !own.finishing.value;
  const practice = room.kind === "practice";
  const roomy = isRoomy.value;
  useUndisturbed();
  const rivalsShown = (roomy ? 6 : 4) - Number(room.deal?.rules.restart);
  const hint = useHint(connection);
  const [question, setQuestion] = useState<Question | null>(null);
  const cards = count(own.game.peek()?.best ?? 1, "card");

  // The same function each time, so that news of the race doesn't draw the table again.
  const play = useCallback((moves: Move[]) => own.play(moves), [own]);

  const act: Record<Question, () => void> = {
    finish: () => own.finish(),
    restart: () => own.play([START_OVER]),
    leave: () => leave(connection),
    async redeal() {
      own.finish();
      await until(() => connection.room.value?.phase === "results");
      connection.send({ type: "start" });
    },
  };

  return (
    <main class="race" data-roomy={roomy} data-left-handed={preferences.leftHanded.value}>
      <h1 class="visually-hidden" ref={announce}>
        {practice ? "Practice" : `Round ${room.round}`}
      </h1>
      <div class="race-side on-felt" onMouseDownCapture={keepFocusOffButtons}>
        <Status {...seated} />
        <div class="race-rivals">
          {!practice && (
            <Standings
              standings={nearby(connection.standings.value, room.you, rivalsShown)}
              you={room.you}
            />
          )}
          {dealt && room.deal?.rules.restart && (
            <Tools practice={practice} disabled={!playing} onHint={hint.ask} onAsk={setQuestion} />
          )}
        </div>
        {roomy &&
          (isSolo(room) ? (
            <Scroller look="race-keys">
              <ShortcutList />
            </Scroller>
          ) : (
            <Chat connection={connection} onSent={backToTheCards} />
          ))}
        <div class="race-actions">
          <Watchers watchers={lobby.watchers} />
          {!roomy && !isSolo(room) && <RaceChat connection={connection} />}
          <OptionsButton />
          <Menu {...seated} onLeave={playing ? () => setQuestion("leave") : act.leave} />
          <button
            type="button"
            class="button small finish"
            disabled={!playing}
            onClick={() => setQuestion("finish")}
          >
            Finish
          </button>
        </div>
      </div>
      <div class="race-table">
        {dealt ? (
          <OwnTable
            own={own}
            onMoves={playing ? play : undefined}
            highlight={hint.move}
            onWinShown={onWinShown}
          />
        ) : (
          <Countdown {...seated} />
        )}
        <div class="race-notes on-felt">
          <Callouts {...seated} playing={playing} hint={hint.text} />
          {playing && stalled && (
            <FinishOffer cards={cards} onClick={() => setQuestion("finish")} />
          )}
        </div>
        {dealt && standing && !playing && (!won || winShown) && (
          <RunOver standing={standing} onWatch={onWatch} />
        )}
      </div>
      {question && playing && (
        <Confirm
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

/** It can be put away, since it may lie over the end of a long column. */
function FinishOffer({ cards, onClick }: { cards: string; onClick: () => void }) {
  const [dismissed, setDismissed] = useState(false);
  if (dismissed) return null;
  return (
    <div class="callout finish-offer">
      <button type="button" class="button quiet" onClick={onClick}>
        <Icon name="flag" />
        Finish with {cards}
      </button>
      <IconButton icon="close" label="Keep looking" onClick={() => setDismissed(true)} />
    </div>
  );
}

/** Space draws from the stock, and would instead press whichever button was last clicked. */
function keepFocusOffButtons(event: MouseEvent): void {
  if ((event.target as Element).closest("button")) event.preventDefault();
}

/** The table ignores keys while a text field has the focus. */
function backToTheCards(): void {
  (document.activeElement as HTMLElement | null)?.blur();
}
