import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { ComponentChildren } from "preact";
import { playerCount } from "../../language/format";
import type { Match, MatchRow, Seat, TeamRow } from "../../wire";
import { PlayerName } from "../standings/Standings";
import { TeamTag } from "./TeamTag";
import { outText } from "./words";

interface Props {
  /** Tell its namesakes apart first, as `RoomConnection.match` does. */
  match: Match;
  you?: string | null;
}

/**
 * The players of a match, best first. `rows` shows only some of them. Everything is sized by the
 * font around it.
 */
export function MatchTable({
  match,
  you,
  rows = match.table,
}: Props & { rows?: readonly MatchRow[] }) {
  const showGain = match.played > 1;
  const round = match.played;
  const gain = {
    heading: t({ message: `R${round}`, comment: "Short for “Round 3”, over a narrow column." }),
    label: t`Round ${round}`,
  };
  return (
    <RankingTable
      label={t({ message: "Match table", comment: "A ranking." })}
      of={t`Player`}
      extra={showGain && gain}
    >
      {rows.map((row) => (
        <Row key={row.player} row={row} own={row.player === you} extra={showGain && gainOf(row)}>
          <PlayerName {...row} you={row.player === you} />
          {row.team ? <TeamTag team={row.team} /> : <Out {...row} />}
        </Row>
      ))}
    </RankingTable>
  );
}

/** The teams of a match, best first. A match without teams shows nothing. */
export function TeamTable({ match, you }: Props) {
  if (!match.team_table.length) return null;
  const yours = match.table.find(({ player }) => player === you)?.team;
  return (
    <RankingTable label={t({ message: "Team table", comment: "A ranking." })} of={t`Team`}>
      {match.team_table.map((row) => (
        <Row key={row.team} row={row} own={row.team === yours}>
          <TeamTag team={row.team} />
          <span class="match-note">
            {row.out === null
              ? tieBreak(match, row) ||
                playerCount(match.table.filter(({ team }) => team === row.team).length)
              : outText(row.out)}
          </span>
        </Row>
      ))}
    </RankingTable>
  );
}

export type RankedSeat = Seat & { rank: number };

/** The seats of an open evening, in the order given. */
export function EveningTable({ seats }: { seats: readonly RankedSeat[] }) {
  return (
    <RankingTable
      label={t({
        message: "The evening",
        comment: "The ranking over all the rounds played in a room.",
      })}
      of={t({
        message: "The evening",
        comment: "The ranking over all the rounds played in a room.",
      })}
      extra={{ heading: t({ message: "Wins", comment: "Rounds won. Over a narrow column." }) }}
    >
      {seats.map((seat) => (
        <Row
          key={seat.player}
          row={{ ...seat, previous_rank: null, out: null }}
          extra={String(seat.wins)}
        >
          <PlayerName {...seat} />
        </Row>
      ))}
    </RankingTable>
  );
}

const Out = ({ out }: MatchRow) =>
  out === null ? null : <span class="match-note">{outText(out)}</span>;

/** Why a team is behind one that has as many points. In a knockout, places don't go by points. */
function tieBreak({ format, team_table }: Match, row: TeamRow): string {
  const above = team_table.findLast(({ rank }) => rank < row.rank);
  if (format === "knockout" || above?.points !== row.points) return "";
  return above.cards > row.cards ? t`behind on cards` : t`behind on time`;
}

function gainOf({ by_round }: MatchRow): string {
  const latest = by_round.at(-1) ?? null;
  return latest === null ? "–" : `+${latest}`;
}

/** `extra` heads a column before the last, and `figure` heads the last. */
export function RankingTable(props: {
  label: string;
  of: string;
  figure?: string;
  extra?: { heading: string; label?: string } | false;
  children: ComponentChildren;
}) {
  return (
    <table class="match-table figures" aria-label={props.label}>
      <thead>
        <tr>
          <th scope="col" class="match-place">
            <span>{t({ message: "Place", context: "ranking" })}</span>
          </th>
          <th scope="col">
            <span>{props.of}</span>
          </th>
          {props.extra && (
            <th scope="col" class="match-extra" aria-label={props.extra.label}>
              <span>{props.extra.heading}</span>
            </th>
          )}
          <th scope="col" class="match-points">
            <span>{props.figure ?? t`Points`}</span>
          </th>
        </tr>
      </thead>
      <tbody>{props.children}</tbody>
    </table>
  );
}

interface RowProps {
  row: Pick<MatchRow, "rank" | "previous_rank" | "points" | "out">;
  own?: boolean;
  extra?: string | false;
  children: ComponentChildren;
}

export function Row({ row, own, extra, children }: RowProps) {
  const { rank, points, out } = row;
  return (
    <tr data-you={own} data-out={out !== null} data-leads={rank === 1 && points > 0}>
      <td class="match-place">
        <b>{rank}</b>
        <Movement {...row} />
      </td>
      <th scope="row">
        <span class="match-who">{children}</span>
      </th>
      {extra && <td class="match-extra">{extra}</td>}
      <td class="match-points">{points}</td>
    </tr>
  );
}

function Movement({ rank, previous_rank }: Pick<MatchRow, "rank" | "previous_rank">) {
  const gained = (previous_rank ?? rank) - rank;
  if (!gained) return null;
  const way = gained > 0 ? "up" : "down";
  const places = Math.abs(gained);
  return (
    <span class="match-movement" data-way={way}>
      {gained > 0 ? (
        <Trans comment="Places gained in a table. The tagged part is only read aloud.">
          <span class="visually-hidden">, up </span>
          {places}
        </Trans>
      ) : (
        <Trans comment="Places lost in a table. The tagged part is only read aloud.">
          <span class="visually-hidden">, down </span>
          {places}
        </Trans>
      )}
    </span>
  );
}
