import { type Card, RANKS, rankOf, suitOf } from "../../engine/cards";
import { courtPicture } from "./courts";
import { RankShape, SuitShape } from "./shapes";

/** For 2 to 10: the rows of the side columns and of the middle one, from 0 at the top to 1. */
const PIP_ROWS: [number[], number[]][] = [
  [[], [0.1, 0.9]],
  [[], [0, 0.5, 1]],
  [[0.1, 0.9], []],
  [[0, 1], [0.5]],
  [[0, 0.5, 1], []],
  [[0, 0.5, 1], [0.25]],
  [
    [0, 0.5, 1],
    [0.25, 0.75],
  ],
  [[0, 1 / 3, 2 / 3, 1], [0.5]],
  [
    [0, 1 / 3, 2 / 3, 1],
    [1 / 6, 5 / 6],
  ],
];

/**
 * How much a face shows: one large suit, court pictures too, or also a pip for each point. Large
 * print is plain, with a rank and suit that span the card.
 */
type Detail = "plain" | "pictures" | "pips" | "large";

const INDEX_SCALE = { plain: 1, pictures: 1, pips: 0.8, large: 1.75 };

export function detailAt(cardWidth: number): Detail {
  return cardWidth >= 96 ? "pips" : cardWidth >= 44 ? "pictures" : "plain";
}

/** The printed side of a card. It takes the width it is given, at 5 to 7. */
export function CardFace({ card, detail = "pictures" }: { card: Card; detail?: Detail }) {
  const [rank, suit] = [rankOf(card), suitOf(card)];
  const large = detail === "large";
  const picture = detail !== "plain" && !large && "JQK".includes(rank) && courtPicture(card).value;
  const rows = detail === "pips" && PIP_ROWS[RANKS.indexOf(rank) - 1];
  const scale = INDEX_SCALE[detail];
  const line = large ? 28 : 5 + 14 * scale;
  const suitSize = large ? 35 : 27 * scale;
  const pipSize = "23456".includes(rank) ? 25 : 21;
  const pip = (x: number) => (row: number) => (
    <SuitShape
      key={`${x} ${row}`}
      suit={suit}
      x={x}
      y={50 + row * 70}
      size={row > 0.5 ? -pipSize : pipSize}
    />
  );
  return (
    <svg class={`card-side card-face suit-${suit}`} viewBox="0 0 100 140" aria-hidden="true">
      <g class="corner-rank">
        <RankShape
          rank={rank}
          x={rank === "T" ? 7 + 14 * scale : 7 + 11 * scale}
          y={line}
          size={22 * scale}
        />
      </g>
      <g class="corner-suit">
        <SuitShape suit={suit} x={93.5 - suitSize / 2} y={line} size={suitSize} />
      </g>
      <g class="edge-suit">
        <SuitShape suit={suit} x={19} y={large ? 60 : line + 31 * scale} size={suitSize * 0.92} />
      </g>
      <g class="card-body">
        {picture ? (
          <image href={picture} x="5" y="36" width="90" height="99" />
        ) : rows ? (
          [...rows[0].map(pip(26)), ...rows[1].map(pip(50)), ...rows[0].map(pip(74))]
        ) : (
          <SuitShape suit={suit} x={50} y={large ? 96 : 86} size={66} />
        )}
      </g>
    </svg>
  );
}
