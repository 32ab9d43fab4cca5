import { Podium } from "../../parts/standings/Podium";
import { headline, podiumOf } from "../../parts/standings/verdict";
import type { Standing } from "../../wire";

/** A closed round's winner, margin and podium, for spectators. */
export function RoundPodium(props: { standings: readonly Standing[]; winners: readonly string[] }) {
  const { standings, winners } = props;
  const podium = podiumOf(standings, winners);
  if (!podium.rows.length) return null;
  return (
    <section class="watch-finish felt on-felt">
      <h2>{headline(standings, winners, null)}</h2>
      <Podium {...podium} />
    </section>
  );
}
