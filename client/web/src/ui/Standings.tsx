import { DECK_SIZE } from "../engine/cards";
import type { Standing } from "../wire";
import { count, ordinal, scoreTime } from "./format";
import { Mark } from "./Mark";
import { coloured } from "./marks";
import type { Tagged } from "./namesakes";
import { isGolden, placeOf, secondsBetween } from "./verdict";
import "./standings.css";

/** A `note` takes the place of the line about the racer's reserve. */
export type Noted = Standing & { note?: string };

interface Props {
  standings: readonly Noted[];
  you?: string | null;
  /** Given once the round has closed. Each place then says why it is what it is. */
  winners?: readonly string[] | null;
}

export function Standings({ standings, you, winners }: Props) {
  return (
    <ol class="standings plain-list figures" aria-label="Standings">
      {standings.map((standing, i) => (
        <li
          key={standing.player}
          data-you={standing.player === you}
          data-gold={isGolden(standing, winners)}
          data-state={standing.state}
          data-started={standing.started}
          style={coloured(standing)}
        >
          <span class="standing-rank">{placeOf(standing)}</span>
          <span class="standing-who">
            <PlayerName {...standing} you={standing.player === you} />
          </span>
          <span class="standing-cards">
            <b>{standing.cards}</b>
            <span class="visually-hidden"> of {DECK_SIZE} cards</span>
          </span>
          <span class="standing-bar">
            <i style={{ transform: `scaleX(${standing.cards / DECK_SIZE})` }} />
          </span>
          <span class="standing-note">
            {winners && standing.started ? reason(standing, standings[i - 1]) : progress(standing)}
          </span>
          <span class="standing-time">{standing.cards > 1 && scoreTime(standing.time_ms)}</span>
        </li>
      ))}
    </ol>
  );
}

/** A name, with a racer's mark and the label that a bot or a ghost carries. */
export function PlayerName({
  name,
  tag,
  kind,
  program,
  mark,
  you,
}: Tagged<Pick<Standing, "name" | "kind">> & { program?: boolean; mark?: number; you?: boolean }) {
  return (
    <>
      <Mark mark={mark} />
      <bdi class="name" title={name}>
        {kind === "bot" ? name.replace(" bot", "") : name}
      </bdi>
      {tag && <span class="name-tag">#{tag}</span>}
      {kind !== "person" && <span class="tag">{kind}</span>}
      {program && <span class="tag">bot</span>}
      {you && <span class="tag good">you</span>}
    </>
  );
}

function progress({ state, started, reserve_count, note }: Noted): string {
  if (note) return note;
  if (!started) return "Didn't start";
  if (state !== "racing") return state === "won" ? "All cards up" : "Finished";
  return reserve_count ? `${reserve_count} in reserve` : "Reserve cleared";
}

/** Cards decide a place, and then the time at which they were reached. */
function reason(standing: Standing, above?: Standing): string {
  const { cards, rank } = standing;
  if (!above) return cards === DECK_SIZE ? "All cards up" : count(cards, "card");
  const place = ordinal(above.rank);
  if (above.rank === rank) return `Tied for ${place} on cards and time`;
  if (above.cards > cards) return `${count(above.cards - cards, "card")} fewer than ${place}`;
  return `Same cards as ${place}, ${secondsBetween(above, standing)} later`;
}
