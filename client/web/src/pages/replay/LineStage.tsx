import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import type { Card } from "../../engine/cards";
import type { Game } from "../../engine/game";
import type { Move } from "../../engine/moves";
import { cardCount } from "../../language/format";
import { Line } from "../../parts/replay/line";
import { nextStep } from "../../parts/replay/narration";
import { Playback } from "../../parts/replay/playback";
import { Transport } from "../../parts/replay/Transport";
import { reducedMotion } from "../../parts/table/motion";
import { Table } from "../../parts/table/Table";

const MOVE_MS = 800;

interface Props {
  start: Game;
  moves: readonly Move[];
  autoplay?: boolean;
  /** Cards to light all along the line. */
  named?: readonly Card[];
  /** Each new object here takes the table to the position after that many moves. */
  goTo?: { seq: number };
}

/** The solver's line on the table, each move pointed out before it is made. */
export function LineStage({ start, moves, autoplay, named, goTo }: Props) {
  const [line, playback] = useMemo(() => {
    const times = moves.map((_, index) => (index + 1) * MOVE_MS);
    const line = new Line(start, moves, times);
    return [line, new Playback([line])];
  }, [start, moves]);
  useEffect(() => (autoplay && !reducedMotion() ? playback.play() : undefined), [playback]);
  const stage = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!goTo) return;
    playback.pauseAt(line.momentOf(goTo.seq));
    // On a phone the table is below the button that asks for this.
    stage.current?.scrollIntoView({ block: "nearest" });
  }, [goTo]);
  const seq = line.seqAt(playback.lastMoveMs.value);
  const game = line.gameAfter(seq);
  const playing = playback.playing.value;
  return (
    <div class="stage" ref={stage}>
      <LoneTable game={game} highlight={moves[seq]} named={named} instant={!playing && !game.won}>
        <span aria-live={playing ? "off" : "polite"}>
          {game.won ? t`All 52 cards are home` : nextStep(line, seq)}
        </span>
      </LoneTable>
      <Transport playback={playback} describe={(ms) => String(line.seqAt(ms))} />
    </div>
  );
}

interface LoneTableProps {
  game: Game;
  highlight?: Move;
  named?: readonly Card[];
  instant: boolean;
  /** The caption. */
  children: ComponentChildren;
}

export function LoneTable({ children, ...table }: LoneTableProps) {
  return (
    <figure class="lone-table on-felt">
      <figcaption class="figures">
        {children}
        <b>{cardCount(table.game.cards)}</b>
      </figcaption>
      <Table {...table} />
    </figure>
  );
}
