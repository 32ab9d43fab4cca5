import { plural, t } from "@lingui/core/macro";
import { DECK_SIZE } from "../../engine/cards";
import type { Leaderboard } from "../../wire";

const BARS = 13;

/** How many players reached how many cards, with the visitor's bar picked out. */
export function Histogram({ histogram, you }: Leaderboard) {
  const most = Math.max(...histogram.map(({ cards }) => cards));
  const step = (Math.ceil(most / DECK_SIZE) * DECK_SIZE) / BARS;
  const bars = Array.from({ length: BARS }, (_, i) => {
    const [from, to] = [i * step + 1, (i + 1) * step];
    const holds = ({ cards }: { cards: number }) => from <= cards && cards <= to;
    const players = histogram.filter(holds).reduce((sum, bar) => sum + bar.players, 0);
    const label = t`${from} to ${plural(to, { one: "# card", other: "# cards" })}: ${plural(players, { one: "# player", other: "# players" })}`;
    return { to, players, label, own: !!you && holds(you) };
  });
  const tallest = Math.max(...bars.map(({ players }) => players));
  const spoken = bars.filter(({ players }) => players).map(({ label }) => label);
  return (
    <figure>
      <div class="histogram figures" role="img" aria-label={[t`Scores`, ...spoken].join(". ")}>
        {bars.map(({ to, players, label, own }) => (
          <div key={to} title={label} data-you={own}>
            <i style={{ "--share": players / tallest }} data-empty={!players} />
            <small>{to}</small>
          </div>
        ))}
      </div>
      <figcaption class="histogram-axis muted">{t`Players by cards reached`}</figcaption>
    </figure>
  );
}
