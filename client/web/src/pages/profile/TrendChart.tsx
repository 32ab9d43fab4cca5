import { plural, t } from "@lingui/core/macro";
import { DECK_SIZE } from "../../engine/cards";
import { cardCount, dayAndMonth, sentences } from "../../language/format";
import { useSize } from "../../widgets/useSize";
import { AVERAGED, type TrendPoint } from "./trend";

const LEVELS = [0, 13, 26, 39, 52];
const MARGIN = { top: 10, right: 8, bottom: 24, left: 32 };

/** The cards of each round as a dot, under a line of their running average. */
export function TrendChart({ marks }: { marks: readonly TrendPoint[] }) {
  const [box, size] = useSize();
  const [first, last] = [marks[0], marks.at(-1)];
  if (!first || !last) return null;
  const { width = 0, height = 0 } = size ?? {};
  const [right, bottom] = [width - MARGIN.right, height - MARGIN.bottom];
  const x = (i: number) =>
    MARGIN.left + (i / Math.max(marks.length - 1, 1)) * (right - MARGIN.left);
  const y = (cards: number) => bottom - (cards / DECK_SIZE) * (bottom - MARGIN.top);
  const scores = marks
    .map(({ cards, hinted }) => (hinted ? t`${cards} with hints` : cards))
    .join(", ");
  const spoken = t`Cards in each round, oldest first: ${scores}`;
  const rounds = marks.length;
  return (
    <figure class="trend">
      <div ref={box}>
        {size && (
          <svg width={width} height={height} role="img" aria-label={spoken}>
            {LEVELS.map((cards) => (
              <g key={cards}>
                <line x1={MARGIN.left} x2={right} y1={y(cards)} y2={y(cards)} />
                <text x={MARGIN.left - 10} y={y(cards)} dy="0.35em" text-anchor="end">
                  {cards}
                </text>
              </g>
            ))}
            <text x={MARGIN.left} y={height - 4}>
              {dayAndMonth(first.at)}
            </text>
            <text x={right} y={height - 4} text-anchor="end">
              {dayAndMonth(last.at)}
            </text>
            <polyline points={marks.map(({ average }, i) => `${x(i)},${y(average)}`).join(" ")} />
            {marks.map(({ at, cards, hinted }, i) => (
              <circle key={at} cx={x(i)} cy={y(cards)} r={3.5} data-hinted={hinted}>
                <title>{`${cardCount(cards)}, ${dayAndMonth(at)}`}</title>
              </circle>
            ))}
          </svg>
        )}
      </div>
      <figcaption class="muted small">
        {sentences(
          t`Cards in your last ${plural(rounds, { one: "# round", other: "# rounds" })}. The line is the average of ${AVERAGED} at a time.`,
          marks.some(({ hinted }) => hinted) && t`Hollow dots had hints.`,
        )}
      </figcaption>
    </figure>
  );
}
