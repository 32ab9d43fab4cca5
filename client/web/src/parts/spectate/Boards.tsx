import { t } from "@lingui/core/macro";
import { useMemo, useState } from "preact/hooks";
import { DECK_SIZE } from "../../engine/cards";
import type { Game } from "../../engine/game";
import type { Move } from "../../engine/moves";
import { fullName, labelled } from "../../language/names";
import { Icon } from "../../widgets/Icon";
import { useSize } from "../../widgets/useSize";
import type { Standing } from "../../wire";
import { coloured } from "../standings/Mark";
import { CardFigure, PlayerName } from "../standings/Standings";
import { endingOf, isGolden, placeOf } from "../standings/verdict";
import { Table } from "../table/Table";
import { CAPTION, fitGrid, GAP, LIVE_CAPTION } from "./grid";

export interface ShownRun {
  standing: Standing;
  game: Game;
  highlight?: Move | null;
  /** It comes from a room and not a replay, so its board can fall behind and catch up. */
  live?: boolean;
  /** Given while the board is held behind its run: the racers whom it waits for. */
  waitingFor?: readonly Standing[];
}

export interface BoardsProps {
  runs: readonly ShownRun[];
  you?: string | null;
  winners?: readonly string[] | null;
  instant?: boolean;
  onEnlarge?: (player: string) => void;
}

/** Any number of boards, as large as the box allows. */
export function Boards({ runs, ...shared }: BoardsProps) {
  const [element, size] = useSize();
  const caption = runs.some((run) => run.live) ? LIVE_CAPTION : CAPTION;
  const grid = useMemo(
    () => size && fitGrid(runs.length, size, caption),
    [runs.length, size, caption],
  );
  const style = grid && {
    "--columns": grid.columns,
    "--row": `${grid.rowHeight}px`,
    "--gap": `${GAP}px`,
    "--caption": `${caption}px`,
  };
  // Keyed by position: when a tile turns to another run, its cards glide rather than being dealt.
  return (
    <div ref={element} class="boards" style={style ?? undefined}>
      {grid && runs.map((run, position) => <Tile key={position} {...run} {...shared} />)}
    </div>
  );
}

function Tile(props: ShownRun & Omit<BoardsProps, "runs">) {
  const { standing, game, highlight, waitingFor, instant, live, you, winners, onEnlarge } = props;
  const { player, cards, reserve_count, state, started } = standing;
  const name = labelled(standing);
  const label = t`${name}'s board`;
  const ended = endingOf(standing);
  const [catchingUp, setCatchingUp] = useState(false);
  // The same element is not rendered again, so a move redraws one table and not all of them.
  const table = useMemo(
    () => (
      <Table
        {...{ game, highlight, instant, label }}
        follows={live ? player : undefined}
        onCatchingUp={setCatchingUp}
      />
    ),
    [game, highlight, instant, label, live, player],
  );
  return (
    <figure class="tile on-felt" data-player={player} data-state={state} style={coloured(standing)}>
      <figcaption class="figures" data-gold={isGolden(standing, winners)}>
        <span class="standing-rank">{placeOf(standing)}</span>
        <PlayerName plain {...standing} you={player === you} />
        <span class="tile-score">
          {!live && ended && <span class="tile-state">{ended}</span>}
          {started && (
            <b>
              <CardFigure cards={cards} />
            </b>
          )}
        </span>
        {live && (
          <span class="tile-status">
            <Hold
              waitingFor={waitingFor?.filter((other) => other.player !== player)}
              catchingUp={catchingUp}
            />
            <span>{ended ?? t`${reserve_count} in reserve`}</span>
          </span>
        )}
        <i style={{ scale: `${cards / DECK_SIZE} 1` }} />
      </figcaption>
      {table}
      {onEnlarge && (
        <button
          type="button"
          aria-label={t`Enlarge ${name}'s board`}
          onClick={() => onEnlarge(player)}
        />
      )}
    </figure>
  );
}

/** Why the board is behind its run's counts, if it is. */
function Hold({ waitingFor, catchingUp }: Pick<ShownRun, "waitingFor"> & { catchingUp: boolean }) {
  if (!waitingFor && !catchingUp) return null;
  const text = waitingFor && !catchingUp ? waitingText(waitingFor) : t`Catching up`;
  return (
    <span class="tile-hold" title={text}>
      <Icon name={catchingUp ? "forward" : "pause"} />
      {text}
    </span>
  );
}

function waitingText(racers: readonly Standing[]): string {
  const [name, other] = racers.map(fullName);
  if (!name) return t`Waiting for the others`;
  if (!other) return t`Waiting for ${name}`;
  const more = racers.length - 1;
  return more > 1 ? t`Waiting for ${name} +${more}` : t`Waiting for ${name} and ${other}`;
}
