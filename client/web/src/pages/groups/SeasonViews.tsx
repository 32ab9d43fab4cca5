import { plural, t } from "@lingui/core/macro";
import type { ComponentProps } from "preact";
import { useState } from "preact/hooks";
import { dateAndTime, regionalLocale } from "../../language/format";
import { fullName, toldApart } from "../../language/names";
import { player as visitor } from "../../net/session";
import { RankingTable, Row } from "../../parts/match/MatchTable";
import { PlayerName } from "../../parts/standings/Standings";
import { Listed } from "../../widgets/Listed";
import { Pager } from "../../widgets/Pager";
import { useShortlist } from "../../widgets/useShortlist";
import type { Named, Season } from "../../wire";
import { matchCount, seasonName } from "./seasonWords";

const HONOURS_ON_A_PAGE = 5;

export const namesOf = (people: readonly Named[], others: readonly Named[]): string =>
  toldApart(people, others).map(fullName).join(", ");

type Line = Named & Omit<ComponentProps<typeof Row>["row"], "out"> & Facts;

interface Facts {
  program?: boolean;
  note: string;
}

/** People in order, drawn like a match's table. */
function Ranking({ label, figure, lines }: { label: string; figure: string; lines: Line[] }) {
  const you = visitor.value?.id;
  const [shown, showAll] = useShortlist(toldApart(lines), you);
  return (
    <>
      <RankingTable label={label} of={t`Player`} figure={figure}>
        {shown.map((line) => (
          <Row key={line.player} row={{ ...line, out: null }} own={line.player === you}>
            <PlayerName {...line} kind="person" you={line.player === you} />
            <span class="match-note">{line.note}</span>
          </Row>
        ))}
      </RankingTable>
      {showAll}
    </>
  );
}

export function SeasonTable({ table }: Season) {
  const lines = table.map((row) => {
    const { titles, matches } = row;
    return {
      ...row,
      note: t({ message: `won ${titles} of ${matches}`, comment: "Both count matches." }),
    };
  });
  return <Ranking label={t`Season table`} figure={t`Points`} lines={lines} />;
}

export function Ratings({ ratings }: Season) {
  const lines = ratings.map((each) => ({
    ...each,
    points: each.rating,
    previous_rank: null,
    note: matchCount(each.matches),
  }));
  return (
    <>
      {lines.length > 0 && <Ranking label={t`Ratings`} figure={t`Rating`} lines={lines} />}
      <p class="muted small">
        {t`Everybody starts at 1500, and gains more by beating stronger players. Ratings carry on from season to season, and even out the teams in the group's room.`}
      </p>
    </>
  );
}

function resultOf(
  { champions, over, played, rounds }: Season["latest"][number],
  others: readonly Named[],
): string {
  const [winners, names] = [champions.length, namesOf(champions, others)];
  if (winners) return plural(winners, { one: `${names} won`, other: `${names} won` });
  return over ? t`No person won` : t`Under way, after round ${played} of ${rounds}`;
}

const roundCount = (rounds: number): string =>
  plural(rounds, { one: "# round", other: "# rounds" });

export function LatestMatches({ latest, matches, ratings }: Season) {
  if (!latest.length) return <p class="muted small">{t`This season has had no match yet.`}</p>;
  return (
    <>
      <ul class="listing plain-list figures">
        {latest.map((match) => (
          <Listed
            key={match.id}
            heading={<b>{resultOf(match, ratings)}</b>}
            note={
              match.over
                ? `${dateAndTime(match.started_at)} · ${roundCount(match.played)}`
                : dateAndTime(match.started_at)
            }
          >
            <a class="button small" href={`/match/${match.id}`}>
              {t`See match`}
            </a>
          </Listed>
        ))}
      </ul>
      {matches > latest.length && (
        <p class="muted small">{t`These are the latest. Your profile has all that you played in.`}</p>
      )}
    </>
  );
}

export function Honours({ honours, ratings, onPick }: Season & { onPick: (n: number) => void }) {
  const [offset, setOffset] = useState(0);
  if (!honours.length) {
    return (
      <p class="muted small">{t`When the owner closes a season, its champion is listed here.`}</p>
    );
  }
  return (
    <>
      <ul
        class="listing plain-list figures"
        aria-label={t({ message: "Honours", comment: "The list of past champions." })}
      >
        {honours
          .slice(offset, offset + HONOURS_ON_A_PAGE)
          .map(({ season, champions, points, closed_at }) => (
            <Listed
              key={season}
              heading={<b>{namesOf(champions, ratings) || t`No champion`}</b>}
              note={[
                seasonName(season),
                plural(points, { one: "# point", other: "# points" }),
                new Date(closed_at).toLocaleDateString(regionalLocale(), {
                  dateStyle: "medium",
                }),
              ].join(" · ")}
            >
              <button
                type="button"
                class="button small"
                aria-label={t`See table of season ${season}`}
                onClick={() => onPick(season)}
              >
                {t`See table`}
              </button>
            </Listed>
          ))}
      </ul>
      <Pager offset={offset} size={HONOURS_ON_A_PAGE} total={honours.length} onChange={setOffset} />
    </>
  );
}
