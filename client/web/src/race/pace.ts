import { t } from "@lingui/core/macro";
import { DECK_SIZE } from "../engine/cards";
import type { Noted } from "../parts/standings/Standings";
import type { Pacer, Standing } from "../wire";

/** Where a pacer stood this long after the deal. */
function standingAt({ gains_ms, ...who }: Pacer, ms: number): Noted {
  const gains = gains_ms.filter((at) => at <= ms);
  const cards = 1 + gains.length;
  return {
    ...who,
    strength: null,
    cards,
    time_ms: gains.at(-1) ?? 0,
    rank: 0,
    reserve_count: 0,
    state: cards === DECK_SIZE ? "won" : "racing",
    mark: 0,
    started: true,
    for_fun: false,
    handicap: 0,
    head_start: 0,
    start_cards: 1,
    note: who.kind === "bot" ? t`A bot's pace` : t`Played earlier`,
  };
}

const behind = (one: Standing, other: Standing): number =>
  other.cards - one.cards || one.time_ms - other.time_ms;

/** The player among their pacers, placed as in a race. In a tie the player is listed first. */
export function paced(own: Standing, pacers: readonly Pacer[], ms: number): Noted[] {
  const field = [own, ...pacers.map((pacer) => standingAt(pacer, ms))].sort(behind);
  return field.map((one) => ({
    ...one,
    rank: 1 + field.findIndex((other) => !behind(one, other)),
  }));
}
