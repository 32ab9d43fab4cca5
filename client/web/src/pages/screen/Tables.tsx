import { plural, t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import type { Seated } from "../../net/seated";
import { EveningTable, MatchTable, type RankedSeat, TeamTable } from "../../parts/match/MatchTable";
import type { Lobby, Match } from "../../wire";

/** More rows than this could not be read across a room. Racers see their own on their phones. */
const ROWS = 12;

/** The top of the match's table, or of the evening's. */
export function Tables({ connection, lobby }: Seated) {
  const match = connection.match.value;
  return match?.played ? <OfMatch match={match} /> : <OfEvening lobby={lobby} />;
}

/** `left` is how many rows there was no room for. */
function Panel({ left, children }: { left: number; children: ComponentChildren }) {
  return (
    <section class="big-table" aria-label={t({ message: "The table", context: "ranking" })}>
      {children}
      {left > 0 && <p class="muted">{plural(left, { one: "and # more", other: "and # more" })}</p>}
    </section>
  );
}

function OfMatch({ match }: { match: Match }) {
  const teamRows = match.teams ? match.team_table.length + 1 : 0;
  const rows = match.table.slice(0, ROWS - teamRows);
  return (
    <Panel left={match.table.length - rows.length}>
      <TeamTable match={match} />
      <MatchTable match={match} rows={rows} />
    </Panel>
  );
}

function OfEvening({ lobby }: { lobby: Lobby }) {
  const ranked = [...lobby.seats, ...lobby.former]
    .filter((seat): seat is RankedSeat => seat.rank !== null)
    .sort((a, b) => a.rank - b.rank);
  if (!ranked.length) return null;
  return (
    <Panel left={ranked.length - ROWS}>
      <EveningTable seats={ranked.slice(0, ROWS)} />
    </Panel>
  );
}
