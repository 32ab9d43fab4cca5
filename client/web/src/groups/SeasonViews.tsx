import type { ComponentProps } from "preact";
import { useState } from "preact/hooks";
import { Row, Table } from "../match/MatchTable";
import { player as visitor } from "../net/session";
import { count, dateAndTime, regionalLocale } from "../ui/format";
import { Listed } from "../ui/Listed";
import { fullName, toldApart } from "../ui/namesakes";
import { Pager } from "../ui/Pager";
import { PlayerName } from "../ui/Standings";
import { useShortlist } from "../ui/useShortlist";
import type { Named, Season } from "../wire";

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
      <Table label={label} of="Player" figure={figure}>
        {shown.map((line) => (
          <Row key={line.player} row={{ ...line, out: null }} own={line.player === you}>
            <PlayerName {...line} kind="person" you={line.player === you} />
            <span class="match-note">{line.note}</span>
          </Row>
        ))}
      </Table>
      {showAll}
    </>
  );
}

export function SeasonTable({ table }: Season) {
  const lines = table.map((row) => ({ ...row, note: `won ${row.titles} of ${row.matches}` }));
  return <Ranking label="Season table" figure="Points" lines={lines} />;
}

export function Ratings({ ratings }: Season) {
  const lines = ratings.map((each) => ({
    ...each,
    points: each.rating,
    previous_rank: null,
    note: count(each.matches, "match", "matches"),
  }));
  return (
    <>
      {lines.length > 0 && <Ranking label="Ratings" figure="Rating" lines={lines} />}
      <p class="muted small">
        Everybody starts at 1500, and gains more by beating stronger players. Ratings carry on from
        season to season, and even out the teams in the group's room.
      </p>
    </>
  );
}

export function LatestMatches({ latest, matches, ratings }: Season) {
  if (!latest.length) return <p class="muted small">This season has had no match yet.</p>;
  return (
    <>
      <ul class="listing plain-list figures">
        {latest.map(({ id, champions, over, played, rounds, started_at }) => (
          <Listed
            key={id}
            heading={
              <b>
                {champions.length
                  ? `${namesOf(champions, ratings)} won`
                  : over
                    ? "No person won"
                    : `Under way, after round ${played} of ${rounds}`}
              </b>
            }
            note={
              over
                ? `${dateAndTime(started_at)} · ${count(played, "round")}`
                : dateAndTime(started_at)
            }
          >
            <a class="button small" href={`/match/${id}`}>
              See match
            </a>
          </Listed>
        ))}
      </ul>
      {matches > latest.length && (
        <p class="muted small">These are the latest. Your profile has all that you played in.</p>
      )}
    </>
  );
}

export function Honours({ honours, ratings, onPick }: Season & { onPick: (n: number) => void }) {
  const [offset, setOffset] = useState(0);
  if (!honours.length) {
    return <p class="muted small">When the owner closes a season, its champion is listed here.</p>;
  }
  return (
    <>
      <ul class="listing plain-list figures" aria-label="Honours">
        {honours.slice(offset, offset + HONOURS_ON_A_PAGE).map((honour) => (
          <Listed
            key={honour.season}
            heading={<b>{namesOf(honour.champions, ratings) || "No champion"}</b>}
            note={[
              `Season ${honour.season}`,
              count(honour.points, "point"),
              new Date(honour.closed_at).toLocaleDateString(regionalLocale(), {
                dateStyle: "medium",
              }),
            ].join(" · ")}
          >
            <button
              type="button"
              class="button small"
              aria-label={`See table of season ${honour.season}`}
              onClick={() => onPick(honour.season)}
            >
              See table
            </button>
          </Listed>
        ))}
      </ul>
      <Pager offset={offset} size={HONOURS_ON_A_PAGE} total={honours.length} onChange={setOffset} />
    </>
  );
}
