import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { RESERVE_SIZE } from "../../engine/board";
import { DECK_SIZE } from "../../engine/cards";
import { Scroller } from "../../widgets/Scroller";
import type { Standing } from "../../wire";
import { coloured } from "../standings/Mark";
import { CardFigure, Handicap, PlayerName } from "../standings/Standings";
import { endingOf, isGolden, placeOf } from "../standings/verdict";
import type { DatedCall } from "./Calls";

/** With more racers than this, a wide track gives each a single line. */
const MOST_TALL_LANES = 6;
const QUARTERS = [13, 26, 39, 52];

interface Props {
  standings: readonly Standing[];
  you?: string | null;
  winners?: readonly string[] | null;
  /** A lane flashes when one of these says that its racer has passed another. */
  calls?: readonly DatedCall[];
  /** The lanes run down this many columns, one after another. */
  columns?: number;
  /** What else to say beside a racer's name, such as their team, unless they play for fun. */
  labelOf?: (standing: Standing) => ComponentChildren;
}

/** The race without its cards: a lane for each run, in order of rank. */
export function Track({ standings, you, winners, calls = [], columns = 1, labelOf }: Props) {
  // The elements keep their order, so that a lane slides to its new place.
  const lanes = standings.toSorted((a, b) => a.player.localeCompare(b.player));
  const rows = Math.ceil(lanes.length / columns);
  return (
    <section
      class="track felt on-felt figures"
      aria-label={t`Race track`}
      data-slim={lanes.length > MOST_TALL_LANES}
    >
      <div class="track-marks" aria-hidden="true">
        {QUARTERS.map((cards) => (
          <span key={cards}>{cards}</span>
        ))}
      </div>
      <Scroller look="track-field">
        <ul class="plain-list" style={{ "--lanes": rows, "--columns": columns }}>
          {lanes.map((standing) => (
            <Lane
              key={standing.player}
              standing={standing}
              row={standings.indexOf(standing) % rows}
              column={Math.floor(standings.indexOf(standing) / rows)}
              label={labelOf?.(standing)}
              you={standing.player === you}
              gold={isGolden(standing, winners)}
              pass={calls.find((call) => call.passing && call.player === standing.player)?.id}
            />
          ))}
        </ul>
      </Scroller>
    </section>
  );
}

function Lane(props: {
  standing: Standing;
  row: number;
  column: number;
  label: ComponentChildren;
  you: boolean;
  gold: boolean;
  pass?: number;
}) {
  const { standing, row, column, label, you, gold, pass } = props;
  const { player, cards, start_cards, reserve_count, state } = standing;
  const style = {
    "--row": row,
    "--column": column,
    "--done": cards / DECK_SIZE,
    ...coloured(standing),
  };
  return (
    <li class="lane" data-player={player} data-state={state} style={style}>
      <span class="lane-who" data-gold={gold}>
        <span class="standing-rank">{placeOf(standing)}</span>
        <PlayerName plain {...standing} you={you} />
        {standing.for_fun ? <span class="tag">{t`for fun`}</span> : label}
        <Handicap {...standing} />
        {state !== "racing" && <span class="tag brass">{endingOf(standing)}</span>}
      </span>
      <span class="lane-reserve" data-left={reserve_count}>
        <i class="reserve-edges" style={{ "--left": reserve_count / RESERVE_SIZE }} />
        <span>{t`${reserve_count} in reserve`}</span>
      </span>
      <span class="lane-course">
        {start_cards > 1 && (
          <i class="lane-start" style={{ width: `${(100 * start_cards) / DECK_SIZE}%` }} />
        )}
        <b class="lane-runner">
          <CardFigure cards={cards} />
        </b>
      </span>
      {pass && <i key={pass} class="lane-flash" />}
    </li>
  );
}
