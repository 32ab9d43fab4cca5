import { labelled } from "../ui/namesakes";
import type { Standing } from "../wire";

/** What a commentator would say of one change in the standings. */
export interface Call {
  player: string;
  text: string;
  passing: boolean;
}

export function callChanges(before: readonly Standing[], after: readonly Standing[]): Call[] {
  const earlier = new Map(before.map((place) => [place.player, place]));
  return after.flatMap((place) => {
    const was = earlier.get(place.player);
    if (!was) return [];
    const passed = after.filter(
      (other) =>
        other.rank > place.rank && (earlier.get(other.player)?.rank ?? was.rank) < was.rank,
    );
    const tookLead = place.rank === 1 && before[1]?.rank === 1 && after[1]?.rank !== 1;
    const deed = deedOf(was, place, passed, tookLead);
    const passing = passed.length > 0 || tookLead;
    return deed ? [{ player: place.player, text: `${labelled(place)} ${deed}`, passing }] : [];
  });
}

function deedOf(was: Standing, now: Standing, passed: Standing[], tookLead: boolean) {
  const [rival] = passed;
  if (now.state !== was.state) {
    return now.state === "won" ? "gets all 52 cards home" : `stops at ${now.cards}`;
  }
  if (rival && now.rank === 1) return `takes the lead from ${labelled(rival)}`;
  if (tookLead) return "takes the lead";
  if (rival) return `passes ${passed.length > 1 ? `${passed.length} rivals` : labelled(rival)}`;
  return was.reserve_count && !now.reserve_count ? "clears the reserve" : null;
}
