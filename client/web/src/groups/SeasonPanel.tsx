import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { request } from "../net/api";
import { player } from "../net/session";
import { useAnswer } from "../net/useAnswer";
import { Ask } from "../ui/Ask";
import { Choices } from "../ui/Choices";
import { sentences } from "../ui/format";
import type { Group, Season } from "../wire";
import {
  Honours,
  LatestMatches,
  matchCount,
  namesOf,
  Ratings,
  SeasonTable,
  seasonName,
} from "./SeasonViews";

const REFRESH_MS = 15_000;
const VIEWS = ["table", "ratings", "matches", "honours"] as const;

const viewNames = () => ({
  table: t({ message: "Table", context: "scores of a match" }),
  ratings: t`Ratings`,
  matches: t`Matches`,
  honours: t({ message: "Honours", comment: "The list of past champions." }),
});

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
      {season && !played && <p class="muted small">{howToScore()}</p>}
      {played && (
        <>
          <Choices
            label={t({ message: "Show", context: "label of a choice" })}
            options={VIEWS}
            describe={(each) => viewNames()[each]}
            value={view}
            onChange={setView}
          />
          {view === "table" && <Standing group={group} season={season} onClose={setClosing} />}
          {view === "ratings" && <Ratings {...season} />}
          {view === "matches" && <LatestMatches {...season} />}
          {view === "honours" && <Honours {...season} onPick={show} />}
        </>
      )}
      {closing && (
        <Ask
          title={closingQuestion(closing)}
          yes={t`Close the season`}
          onYes={() => close(closing)}
          onClose={() => setClosing(null)}
        >
          {sentences(
            crowning(closing),
            t`A new table begins, and ratings carry on. A match that is under way counts for the new season. This can't be undone.`,
          )}
        </Ask>
      )}
    </section>
  );
}

const closingQuestion = ({ number }: Season): string => t`Close season ${number}?`;

const howToScore = (): string =>
  t`Race in the group's room to fill this table. Every match or single round counts, if at least two people play.`;

function crowning({ table, leaders, closed_at }: Season): string {
  const champions = table.filter((row) => leaders.includes(row.player));
  if (!champions.length) return t`Nobody has scored, so there is no champion.`;
  const names = namesOf(champions, table);
  if (champions.length > 1)
    return closed_at
      ? t`The champions are ${names}.`
      : t`As it stands, its champions are ${names}.`;
  return closed_at ? t`The champion is ${names}.` : t`As it stands, its champion is ${names}.`;
}

function Standing(props: { group: Group; season: Season; onClose: (season: Season) => void }) {
  const { group, season } = props;
  const { number, closed_at, table, latest } = season;
  return (
    <>
      {closed_at && <p class="season-champion">{crowning(season)}</p>}
      {table.length ? <SeasonTable {...season} /> : <p class="muted small">{howToScore()}</p>}
      {latest.some(({ over }) => !over) && (
        <p class="muted small">{t`A match is under way. It counts once it is over.`}</p>
      )}
      {table.length > 0 && (
        <div class="row spread">
          <a
            class="button small"
            href={`/api/groups/${group.id}/season.xlsx?number=${number}`}
            download
          >
            {t`Download spreadsheet`}
          </a>
          {!closed_at && group.owner === player.value?.id && (
            <button type="button" class="button small" onClick={() => props.onClose(season)}>
              {t`Close season`}
            </button>
          )}
        </div>
      )}
    </>
  );
}
