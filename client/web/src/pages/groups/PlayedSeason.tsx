import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { sentences } from "../../language/format";
import { request } from "../../net/api";
import { player } from "../../net/session";
import { Ask } from "../../widgets/Ask";
import { Choices } from "../../widgets/Choices";
import { Fold } from "../../widgets/Fold";
import type { Group, Season } from "../../wire";
import { Honours, LatestMatches, namesOf, Ratings, SeasonTable } from "./SeasonViews";
import { howToScore } from "./seasonWords";

const VIEWS = ["table", "ratings", "matches", "honours"] as const;
export type View = (typeof VIEWS)[number];

const viewNames = () => ({
  table: t({ message: "Table", context: "scores of a match" }),
  ratings: t`Ratings`,
  matches: t`Matches`,
  honours: t({ message: "Honours", comment: "The list of past champions." }),
});

interface Props {
  group: Group;
  season: Season;
  view: View;
  onView: (view: View) => void;
  /** Shows the season with this number. */
  onShow: (number: number) => void;
}

/** What the season's panel holds once the group has played. */
export function PlayedSeason({ group, season, view, onView, onShow }: Props) {
  const [closing, setClosing] = useState<Season | null>(null);
  async function close({ number }: Season): Promise<void> {
    await request("POST", "/api/groups/{group_id}/season/close", {
      path: { group_id: group.id },
      body: { number },
    });
    onShow(number);
  }
  return (
    <>
      <Choices
        label={t({ message: "Show", context: "label of a choice" })}
        options={VIEWS}
        describe={(each) => viewNames()[each]}
        value={view}
        onChange={onView}
      />
      {view === "table" && <Standing group={group} season={season} onClose={setClosing} />}
      {view === "ratings" && <Ratings {...season} />}
      {view === "matches" && <LatestMatches {...season} />}
      {view === "honours" && <Honours {...season} onPick={onShow} />}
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
    </>
  );
}

const closingQuestion = ({ number }: Season): string => t`Close season ${number}?`;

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
        <Fold title={t`More`}>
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
        </Fold>
      )}
    </>
  );
}
