import { plural, t } from "@lingui/core/macro";
import { ordinal, sentences } from "../../language/format";
import type { Standing } from "../../wire";
import { coloured, Mark } from "./Mark";
import { PlayerName } from "./Standings";

const STEPS = 3;

export type PodiumRow = Pick<
  Standing,
  "player" | "name" | "kind" | "strength" | "program" | "mark" | "emoji"
> & {
  rank: number;
  /** What the place was won with, such as "31 cards" or "12 points". */
  score: string;
};

interface Props {
  /** Best first. Any number may be given, and the first three get a step. */
  rows: readonly PodiumRow[];
  /** How far ahead the winner was, as a sentence. */
  margin?: string;
  you?: string | null;
  /** Whoever is first wears a crown, as the champion of a match. */
  crowned?: boolean;
}

/**
 * The end of a round or a match: the first three places, and the winner's margin. It is sized by
 * the font around it.
 */
export function Podium({ rows, margin, you, crowned }: Props) {
  const placed = rows.slice(0, STEPS);
  const lowest = placed.at(-1)?.rank;
  if (!lowest) return null;
  const tied = rows.slice(STEPS).filter(({ rank }) => rank === lowest).length;
  const place = ordinal(lowest);
  return (
    <figure class="podium">
      <ol class="plain-list figures" aria-label={t`Podium`}>
        {placed.map(({ player, rank, score, mark, emoji, ...who }) => (
          <li key={player} data-rank={rank} data-you={player === you} style={coloured({ mark })}>
            {crowned && rank === 1 && <Crown />}
            <Mark mark={mark} emoji={emoji} />
            <span class="podium-who">
              <PlayerName plain player={player} {...who} />
            </span>
            <span class="podium-step">
              <b>{ordinal(rank)}</b> {score}
            </span>
          </li>
        ))}
      </ol>
      <figcaption>
        {sentences(
          margin,
          tied > 0 &&
            t`${place} place is shared with ${plural(tied, { one: "# other", other: "# others" })}.`,
        )}
      </figcaption>
    </figure>
  );
}

const Crown = () => (
  <svg class="crown" viewBox="0 0 32 22" role="img" aria-label={t`Champion`}>
    <path d="m2 5 8 6 6-10 6 10 8-6-3 12H5zM5 18.5h22V21H5z" />
  </svg>
);
