import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { request } from "../../net/api";
import { useAnswer } from "../../net/useAnswer";
import { lazy } from "../../parts/frame/lazy";
import { Fold } from "../../widgets/Fold";
import type { Group } from "../../wire";
import type { View } from "./PlayedSeason";
import { howToScore, matchCount, seasonName } from "./seasonWords";

const PlayedSeason = lazy(async () => (await import("./PlayedSeason")).PlayedSeason);

const REFRESH_MS = 15_000;

/** The group's open season, or a closed one that was picked from the honours. */
export function SeasonPanel({ group }: { group: Group }) {
  const [view, setView] = useState<View>("table");
  const [past, setPast] = useState<number | null>(null);
  const { answer: season, refusal } = useAnswer(
    () =>
      request("GET", "/api/groups/{group_id}/season", {
        path: { group_id: group.id },
        query: { number: past },
      }),
    [past, group.size, group.room?.phase],
    () => REFRESH_MS,
  );
  function show(number: number | null): void {
    setPast(number);
    setView("table");
  }
  const played = !!season && season.latest.length + season.honours.length > 0;
  if (season && !played) {
    return (
      <div class="panel folds">
        <Fold title={seasonName(season.number)} label={t`Season`} note={t`No results yet.`}>
          <p class="muted small">{howToScore()}</p>
        </Fold>
      </div>
    );
  }
  return (
    <section class="panel stack season" aria-label={t`Season`}>
      <div class="row spread">
        <h2>{season ? seasonName(season.number) : t`Season`}</h2>
        {past && (
          <button type="button" class="button small" onClick={() => show(null)}>
            {t`Current season`}
          </button>
        )}
        {!past && played && <span class="muted small">{matchCount(season.matches)}</span>}
      </div>
      {refusal && !season && <p role="alert">{refusal.message}</p>}
      {played && (
        <PlayedSeason group={group} season={season} view={view} onView={setView} onShow={show} />
      )}
    </section>
  );
}
