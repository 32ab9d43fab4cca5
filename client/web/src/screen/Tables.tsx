import type { ComponentChildren } from "preact";
import { MatchTable, TeamTable } from "../match/MatchTable";
import type { Seated } from "../room/seated";
import { PlayerName } from "../ui/Standings";
import type { Lobby, Match, Seat } from "../wire";
import "../match/table.css";

/** More rows than this could not be read across a room. Racers see their own on their phones. */
const ROWS = 12;

/** The top of the match's table, or of the evening's. */
export function Tables({ connection, lobby }: Seated) {
  const match = connection.match.value;
  return match?.played ? <OfMatch match={match} /> : <OfEvening lobby={lobby} />;
}

/** `left` is how many rows there was no room for. */
function Panel(props: { rows: number; left: number; children: ComponentChildren }) {
  return (
    <section class="big-table" aria-label="The table" data-short={props.rows <= ROWS / 2}>
      {props.children}
      {props.left > 0 && <p class="muted">and {props.left} more</p>}
    </section>
  );
}

function OfMatch({ match }: { match: Match }) {
  const teamRows = match.teams ? match.team_table.length + 1 : 0;
  const rows = match.table.slice(0, ROWS - teamRows);
  return (
    <Panel rows={teamRows + rows.length} left={match.table.length - rows.length}>
      <TeamTable match={match} />
      <MatchTable match={match} rows={rows} />
    </Panel>
  );
}

function OfEvening({ lobby }: { lobby: Lobby }) {
  const ranked = [...lobby.seats, ...lobby.former]
    .filter((seat): seat is Seat & { rank: number } => seat.rank !== null)
    .sort((a, b) => a.rank - b.rank);
  if (!ranked.length) return null;
  return (
    <Panel rows={ranked.length} left={ranked.length - ROWS}>
      <table class="match-table figures" aria-label="The evening">
        <thead>
          <tr>
            <th scope="col" class="match-place">
              <span>Place</span>
            </th>
            <th scope="col">
              <span>The evening</span>
            </th>
            <th scope="col" class="match-gain">
              <span>Wins</span>
            </th>
            <th scope="col" class="match-points">
              <span>Points</span>
            </th>
          </tr>
        </thead>
        <tbody>
          {ranked.slice(0, ROWS).map((seat) => (
            <tr key={seat.player} data-leads={seat.rank === 1 && seat.points > 0}>
              <td class="match-place">
                <b>{seat.rank}</b>
              </td>
              <th scope="row">
                <span class="match-name">
                  <PlayerName {...seat} />
                </span>
              </th>
              <td class="match-gain">{seat.wins}</td>
              <td class="match-points">{seat.points}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Panel>
  );
}
