import { t } from "@lingui/core/macro";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { preferences } from "../../browser/preferences";
import type { Card } from "../../engine/cards";
import { UNDO } from "../../engine/moves";
import { language } from "../../language/i18n";
import { useSize } from "../../widgets/useSize";
import { automaticFinish } from "./automatic";
import { Cards } from "./Cards";
import { fetchCourtPictures } from "./courts";
import { gripsFor, press, widen } from "./hand";
import { type KeyCommand, useKeys } from "./keys";
import { Lights } from "./Lights";
import { type Layout, layOutTable } from "./layout";
import { CELEBRATION_MS, reducedMotion } from "./motion";
import { boxStyle, Piles } from "./Piles";
import { describeBoard, describeTable } from "./speech";
import { useMoveSounds } from "./useMoveSounds";
import { type PlayProps, useLatest, usePlay } from "./usePlay";
import { usePointer } from "./usePointer";
import { dealOf, useShown } from "./useShown";

/** With no celebration to wait for, a screen reader still needs a moment to take up the win. */
const STILL_WIN_MS = 400;

export interface TableProps extends PlayProps {
  /** For replays: go straight to each position, with no deal, catching up or celebration. */
  instant?: boolean;
  /** Called when a win has been played out and celebrated, which can be seconds after the win. */
  onWinShown?: () => void;
  /** Whose live run this is. The table then plays through every move, however many come at once. */
  follows?: string;
  /** Told when the table falls well behind its game, and when it is level again. */
  onCatchingUp?: (catchingUp: boolean) => void;
  /** Cards to light wherever they show, for a review's reason. */
  named?: readonly Card[];
  /** The table doesn't offer to play out a win, so every card is sent up by hand. */
  byHand?: boolean;
  /** Names the table for screen readers. */
  label?: string;
}

/** The card table, for playing, watching and replaying. It fills its parent, which needs a size. */
export function Table(props: TableProps) {
  const [element, size] = useSize();
  useEffect(() => (props.onMoves && !props.unaided ? fetchCourtPictures() : undefined), []);
  const leftHanded = preferences.leftHanded.value;
  const largePrint = preferences.largePrint.value;
  const layout = useMemo(
    () => size && layOutTable(size, leftHanded, largePrint),
    [size?.width, size?.height, leftHanded, largePrint],
  );
  return (
    <div ref={element} class="table" data-four-colours={preferences.fourColours.value}>
      {layout && <Surface key={dealOf(props.game)} {...props} layout={layout} />}
    </div>
  );
}

function Surface(props: TableProps & { layout: Layout }) {
  const { game, layout, onMoves, highlight, instant, label = t`Card table` } = props;
  // A page takes `onMoves` away when the run ends, but it is still the player's own table.
  const played = useRef(false);
  played.current ||= !!onMoves;
  const lag = instant ? "never" : onMoves ? "when won" : props.follows ? "any" : "short";
  const [shown, catchingUp] = useShown(game, lag, props.follows);
  useEffect(() => props.onCatchingUp?.(catchingUp), [catchingUp]);
  const play = usePlay(props);
  const { drag, cancel, handlers } = usePointer(game, layout, play, run);
  const active = !!onMoves && !game.won;
  // A finger that is still down when the run ends is never heard to lift.
  useEffect(() => (active ? cancel : undefined), [active]);
  const mayPlayOut = active && !props.byHand;
  const finish = useMemo(
    () => (mayPlayOut ? automaticFinish(game.board) : null),
    [game, mayPlayOut],
  );
  const intent = drag ? { held: drag.grip } : play.intent;
  const { board } = shown;

  function run(command: KeyCommand): boolean {
    const { held } = play.intent;
    if (command === "read") play.say(describeBoard(board));
    else if (command === "finish") finish && onMoves?.(finish);
    else if (command === UNDO) play.act({ move: UNDO });
    else if (command === "more" || command === "fewer") {
      if (!held) return false;
      play.act(widen(board, held, command === "more" ? 1 : -1));
    } else if (command === "cancel") {
      cancel();
      play.act({});
      return false;
    } else play.act(press(board, play.intent, command, play.lit));
    return true;
  }
  useKeys(active ? run : undefined);
  useMoveSounds(shown, played.current);

  const onWinShown = useLatest(props.onWinShown);
  useEffect(() => {
    if (!shown.won) return;
    const wait = reducedMotion() ? STILL_WIN_MS : CELEBRATION_MS;
    const timer = setTimeout(() => onWinShown.current?.(), wait);
    return () => clearTimeout(timer);
  }, [shown.won]);

  // A drag draws the table again for every step of the finger, and the piles stay as they are.
  const latestRun = useLatest(run);
  const piles = useMemo(
    () => (
      <Piles
        board={board}
        layout={layout}
        onPress={onMoves && ((pile) => latestRun.current(pile))}
      />
    ),
    [board, layout, !onMoves, language()],
  );

  // A browser makes no click of a tap that slides or overlaps another, so `usePointer` reads taps
  // on buttons too. A click with no pointer behind it comes from a key or a screen reader.
  const pressing = (command: KeyCommand) => ({
    "data-command": command,
    onClick: (event: MouseEvent) => event.detail || run(command),
  });

  const hinted = intent.held ? null : play.lit;
  const lit = intent.aim ? gripsFor(board, intent.aim) : hinted ? [hinted] : [];

  return (
    <div
      class="table-surface"
      {...(played.current
        ? { role: "group", "aria-label": label }
        : { role: "img", "aria-label": describeTable(label, board) })}
      data-base={board.base}
      data-variant={board.variant}
      data-passes-left={board.passes_left}
      data-seq={shown.seq}
      data-playable={active}
      data-large-print={layout.largePrint}
      data-small={layout.card.width < 52 && !played.current}
      style={{
        "--card": `${layout.card.width}px`,
        "--card-height": `${layout.card.height}px`,
      }}
      {...(active && handlers)}
    >
      {piles}
      <Cards
        game={shown}
        layout={layout}
        marks={{
          held: intent.held,
          drag: drag?.by,
          refused: play.refusal?.grip,
          lit,
          named: props.named,
        }}
        festive={!instant}
        playable={active}
      />
      <Lights
        board={board}
        layout={layout}
        intent={intent}
        over={drag?.over}
        highlight={highlight}
      />
      {active && (
        <button
          type="button"
          class="table-button undo"
          style={boxStyle(layout.undo)}
          aria-disabled={!game.canUndo}
          {...pressing(UNDO)}
        >
          <svg viewBox="0 0 24 24" aria-hidden="true">
            <path d="M9 4 4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3" />
          </svg>
          {t({ message: "Undo", comment: "A button as wide as a card. About 7 letters fit." })}
        </button>
      )}

      {finish && (
        // It takes the place of the reserve, which is empty by now, and so covers no card.
        <button
          type="button"
          class="table-button play-out"
          style={boxStyle(layout.reserve)}
          {...pressing("finish")}
        >
          {t({
            message: "Play out the win",
            comment: "A button the size of a card, which makes all the remaining moves.",
          })}
        </button>
      )}
      {played.current && (
        <p class="visually-hidden" aria-live="polite" aria-atomic="true">
          {play.speech}
          {finish && ` ${t`Press A to play out the win.`}`}
        </p>
      )}
    </div>
  );
}
