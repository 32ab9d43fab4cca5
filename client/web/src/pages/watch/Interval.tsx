import { t } from "@lingui/core/macro";
import type { RoomConnection } from "../../net/room";
import { MatchPanel } from "../../parts/match/MatchPanel";
import { MatchPodium } from "../../parts/match/MatchPodium";
import { Pause } from "../../parts/match/Pause";
import { crowning } from "../../parts/match/words";
import { Podium } from "../../parts/standings/Podium";
import { headline, podiumOf } from "../../parts/standings/verdict";
import type { Match } from "../../wire";

/** A match between its rounds or at its end, for spectators: the result, and then the table. */
export function Interval({ connection, match }: { connection: RoomConnection; match: Match }) {
  const standings = connection.standings.value;
  const winners = connection.room.value?.winners ?? [];
  return (
    <>
      <section class="watch-finish felt on-felt">
        <div class="watch-verdict">
          <h2>{match.over ? crowning(match) : headline(standings, winners, null)}</h2>
          {match.over ? (
            <a href={`/match/${match.id}`}>{t`See the whole match`}</a>
          ) : (
            <Pause connection={connection} />
          )}
        </div>
        {match.over ? <MatchPodium match={match} /> : <Podium {...podiumOf(standings, winners)} />}
      </section>
      <MatchPanel match={match} />
    </>
  );
}
