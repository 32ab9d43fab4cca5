import { t } from "@lingui/core/macro";
import { localTime } from "../../language/days";
import { dateAndTime } from "../../language/format";
import { fullName } from "../../language/names";
import { request } from "../../net/api";
import { player as visitor } from "../../net/session";
import { type Answered, useAnswer } from "../../net/useAnswer";
import type { GroupDeal, WaitingDeal } from "../../wire";

const REFRESH_MS = 10_000;

/** A group's deal. `awaited` is a player whose result is about to be in it. */
export function useDeal(id: string, awaited?: string | null): Answered<GroupDeal> {
  return useAnswer(
    () => request("GET", "/api/deals/{deal_id}", { path: { deal_id: id } }),
    [id],
    (deal) => (awaited && !deal.closed_at && !placeIn(deal, awaited) ? 0 : REFRESH_MS),
  );
}

export const placeIn = (deal: GroupDeal, player?: string | null) =>
  deal.standings.find((place) => place.player === player);

export const canStart = (deal: GroupDeal): boolean => !deal.closed_at && deal.now < deal.ends_at;

/** It is rounded down, so it is never late. A weekday won't do for a deal that has a week left. */
export function endOf({ ends_at, now }: { ends_at: number; now: number }): string {
  const minute = ends_at - (ends_at % 60_000);
  return ends_at - now < 6 * 86_400_000 ? localTime(minute) : dateAndTime(minute);
}

export function dealTitle({ by }: WaitingDeal): string {
  const name = fullName(by);
  return by.player === visitor.value?.id ? t`Your deal` : t`${name}'s deal`;
}
