import { plural, t } from "@lingui/core/macro";
import { DECK_SIZE } from "../../engine/cards";
import { labelled } from "../../language/names";
import type { Standing } from "../../wire";
import { Mark } from "../standings/Mark";
import { endingOf } from "../standings/verdict";

const QUARTER = DECK_SIZE / 4;
const MOST_ROWS = 5;
/** With more racers than this, the marks behind the first three are drawn smaller. */
const CROWD = 24;

/** Everybody on one short stretch of track, each as their mark. The first three are larger. */
export function Pack({ standings, you }: { standings: readonly Standing[]; you?: string | null }) {
  if (!standings.length) return null;
  const counts = standings.map(({ cards }) => cards);
  const [total, fewest, most] = [standings.length, Math.min(...counts), Math.max(...counts)];
  // The track is drawn only to the next quarter of the deck, which spreads the racers out.
  const quarters = Math.min(4, Math.floor(most / QUARTER) + 1);
  const length = quarters * QUARTER;
  const rows = Math.min(MOST_ROWS, standings.length);
  const abreast = Math.ceil(standings.length / rows);
  // A racer keeps one row. Those who share it are set back by different fractions of a card, so
  // that no mark hides another exactly.
  const racers = standings.toSorted((a, b) => a.mark - b.mark);
  return (
    <div
      class="pack felt on-felt figures"
      role="img"
      aria-label={t`All ${plural(total, { one: "# racer", other: "# racers" })} on the track, from ${fewest} to ${plural(most, { one: "# card", other: "# cards" })}`}
      data-crowded={standings.length > CROWD}
      style={{ "--rows": rows }}
    >
      <div>
        {Array.from({ length: quarters }, (_, i) => (i + 1) * QUARTER).map((cards) => (
          <b key={cards} data-finish={cards === DECK_SIZE} style={{ "--along": cards / length }}>
            {cards}
          </b>
        ))}
        {racers.map((racer, i) => {
          const along = (racer.cards - Math.floor(i / rows) / abreast) / length;
          const ahead = racer.rank <= 3 && racer.cards > 1 && !racer.for_fun;
          return (
            <span
              key={racer.player}
              title={`${labelled(racer)}: ${racer.started ? racer.cards : endingOf(racer)}`}
              data-player={racer.player}
              data-state={racer.state}
              data-notable={ahead || racer.player === you}
              style={{ "--along": along, "--row": i % rows }}
            >
              <Mark mark={racer.mark} emoji={racer.emoji} />
              {racer.player === you && <small>{t`You`}</small>}
            </span>
          );
        })}
      </div>
    </div>
  );
}
