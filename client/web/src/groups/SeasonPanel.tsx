import { useState } from "preact/hooks";
import { request } from "../net/api";
import { player } from "../net/session";
import { useAnswer } from "../net/useAnswer";
import { Ask } from "../ui/Ask";
import { Choices } from "../ui/Choices";
import { count } from "../ui/format";
import type { Group, Season } from "../wire";
import { Honours, LatestMatches, namesOf, Ratings, SeasonTable } from "./SeasonViews";

const REFRESH_MS = 15_000;
const VIEWS = ["table", "ratings", "matches", "honours"] as const;

/** The group's open season, or a closed one that was picked from the honours. */
export function SeasonPanel({ group }: { group: Group }) {
  const [view, setView] = useState<(typeof VIEWS)[number]>("table");
  const [past, setPast] = useState<number | null>(null);
  const [closing, setClosing] = useState<Season | null>(null);
  const { answer: season, refusal } = useAnswer(
    () => request<Season>("GET", `/groups/${group.id}/season${past ? `?number=${past}` : ""}`),
    [past, group.size, group.room?.phase],
    () => REFRESH_MS,
  );
  function show(number: number | null): void {
    setPast(number);
    setView("table");
  }
  async function close({ number }: Season): Promise<void> {
    await request("POST", `/groups/${group.id}/season/close`, { number });
    show(number);
  }
  const played = !!season && season.latest.length + season.honours.length > 0;
  return (
    <section class="panel stack season" aria-label="Season">
      <div class="row spread">
        <h2>{season ? `Season ${season.number}` : "Season"}</h2>
        {past && (
          <button type="button" class="button small" onClick={() => show(null)}>
            Current season
          </button>
        )}
        {!past && played && (
          <span class="muted small">{count(season.matches, "match", "matches")}</span>
        )}
      </div>
      {refusal && !season && <p role="alert">{refusal.message}</p>}
      {season && !played && <p class="muted small">{HOW_TO_SCORE}</p>}
      {played && (
        <>
          <Choices label="Show" options={VIEWS} value={view} onChange={setView} />
          {view === "table" && <Standing group={group} season={season} onClose={setClosing} />}
          {view === "ratings" && <Ratings {...season} />}
          {view === "matches" && <LatestMatches {...season} />}
          {view === "honours" && <Honours {...season} onPick={show} />}
        </>
      )}
      {closing && (
        <Ask
          title={`Close season ${closing.number}?`}
          yes="Close the season"
          onYes={() => close(closing)}
          onClose={() => setClosing(null)}
        >
          {crowning(closing, "As it stands, its champion is", "As it stands, its champions are")} A
          new table begins, and ratings carry on. A match that is under way counts for the new
          season. This can't be undone.
        </Ask>
      )}
    </section>
  );
}

const HOW_TO_SCORE =
  "Race in the group's room to fill this table. Every match or single round counts, if at least two people play.";

function crowning({ table, leaders }: Season, one: string, several: string): string {
  const champions = table.filter((row) => leaders.includes(row.player));
  if (!champions.length) return "Nobody has scored, so there is no champion.";
  return `${champions.length > 1 ? several : one} ${namesOf(champions, table)}.`;
}

function Standing(props: { group: Group; season: Season; onClose: (season: Season) => void }) {
  const { group, season } = props;
  const { number, closed_at, table, latest } = season;
  return (
    <>
      {closed_at && (
        <p class="season-champion">{crowning(season, "The champion is", "The champions are")}</p>
      )}
      {table.length ? <SeasonTable {...season} /> : <p class="muted small">{HOW_TO_SCORE}</p>}
      {latest.some(({ over }) => !over) && (
        <p class="muted small">A match is under way. It counts once it is over.</p>
      )}
      {table.length > 0 && (
        <div class="row spread">
          <a
            class="button small"
            href={`/api/groups/${group.id}/season.csv?number=${number}`}
            download
          >
            Download spreadsheet
          </a>
          {!closed_at && group.owner === player.value?.id && (
            <button type="button" class="button small" onClick={() => props.onClose(season)}>
              Close season
            </button>
          )}
        </div>
      )}
    </>
  );
}
