import { useMemo } from "preact/hooks";
import { DECK_SIZE } from "../engine/cards";
import type { Game } from "../engine/game";
import type { Move } from "../engine/moves";
import { Table } from "../table/Table";
import { coloured } from "../ui/marks";
import { labelled } from "../ui/namesakes";
import { PlayerName } from "../ui/Standings";
import { useSize } from "../ui/useSize";
import { isGolden } from "../ui/verdict";
import type { Standing } from "../wire";
import { CAPTION, fitGrid, GAP } from "./grid";
import "./boards.css";

export interface ShownRun {
  standing: Standing;
  game: Game;
  highlight?: Move | null;
}

interface Props {
  runs: readonly ShownRun[];
  you?: string | null;
  winners?: readonly string[] | null;
  instant?: boolean;
  onEnlarge?: (player: string) => void;
}

/** Any number of boards, as large as the box allows. */
export function Boards({ runs, ...shared }: Props) {
  const [element, size] = useSize();
  const grid = useMemo(() => size && fitGrid(runs.length, size), [runs.length, size]);
  const style = grid && {
    "--columns": grid.columns,
    "--row": `${grid.rowHeight}px`,
    "--gap": `${GAP}px`,
    "--caption": `${CAPTION}px`,
  };
  // Keyed by position: when a tile turns to another run, its cards glide rather than being dealt.
  return (
    <div ref={element} class="boards" style={style ?? undefined}>
      {grid && runs.map((run, position) => <Tile key={position} {...run} {...shared} />)}
    </div>
  );
}

function Tile(props: ShownRun & Omit<Props, "runs">) {
  const { standing, game, highlight, instant, you, winners, onEnlarge } = props;
  const { player, rank, cards, state } = standing;
  const label = `${labelled(standing)}'s board`;
  // The same element is not rendered again, so a move redraws one table and not all 32.
  const table = useMemo(
    () => <Table game={game} highlight={highlight} instant={instant} label={label} />,
    [game, highlight, instant, label],
  );
  return (
    <figure class="tile on-felt" data-player={player} data-state={state} style={coloured(standing)}>
      <figcaption class="figures" data-gold={isGolden(standing, winners)}>
        <span class="standing-rank">{rank}</span>
        <PlayerName {...standing} you={player === you} />
        <span class="tile-score">
          {state !== "racing" && <span class="tile-state">{state}</span>}
          <b>{cards}</b>
          <span class="visually-hidden"> cards</span>
        </span>
        <i style={{ scale: `${cards / DECK_SIZE} 1` }} />
      </figcaption>
      {table}
      {onEnlarge && (
        <button type="button" aria-label={`Enlarge ${label}`} onClick={() => onEnlarge(player)} />
      )}
    </figure>
  );
}
