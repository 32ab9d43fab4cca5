// The two ways in which a player finds their matches again: the profile, and a round's replay.

import { plural, t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { dayAndMonth, ordinal, playerCount } from "../../language/format";
import { request } from "../../net/api";
import { player } from "../../net/session";
import { useAnswer } from "../../net/useAnswer";
import { Fold } from "../../widgets/Fold";
import { Listed } from "../../widgets/Listed";
import { Pager } from "../../widgets/Pager";
import type { MatchList, MatchSummary } from "../../wire";

const PAGE_ROWS = 5;

/** Someone who has had no match is shown nothing. */
export function PastMatches() {
  const [offset, setOffset] = useState(0);
  const { answer } = useAnswer(
    () => request("GET", "/api/players/me/matches", { query: { offset, limit: PAGE_ROWS } }),
    [offset],
  );
  if (!answer?.total) return null;
  return (
    <Fold title={t`Matches`}>
      <Listing {...answer} />
      <Pager offset={offset} size={PAGE_ROWS} total={answer.total} onChange={setOffset} />
    </Fold>
  );
}

/** The match that a round was part of, if the visitor played in it or hosted it. */
export function MatchOfRound({ record }: { record: string }) {
  const you = player.value?.id;
  const { answer } = useAnswer(
    async () => (you ? request("GET", "/api/players/me/matches", { query: { record } }) : null),
    [record, you],
  );
  if (!answer?.total) return null;
  return (
    <section class="panel" aria-label={t`This round's match`}>
      <Listing {...answer} />
    </section>
  );
}

function Listing({ matches }: MatchList) {
  return (
    <ul class="listing plain-list figures">
      {matches.map((match) => (
        <Listed
          key={match.id}
          heading={
            <span>
              <b>
                <bdi>{match.name ?? t({ message: "Match", comment: "A series of rounds." })}</bdi>
              </b>{" "}
              {match.champion && (
                <span class="tag brass">{match.team ? t`team won` : t`champion`}</span>
              )}
            </span>
          }
          note={about(match)}
        >
          <a class="button small" href={`/match/${match.id}`}>
            {t`See match`}
          </a>
        </Listed>
      ))}
    </ul>
  );
}

function placeIn({ rank, players, team }: MatchSummary): string {
  if (!rank) return playerCount(players);
  const place = ordinal(rank);
  return team ? t`${place} of ${players} on your own points` : t`${place} of ${players}`;
}

function about(match: MatchSummary): string {
  const { played, rounds, over, started_at } = match;
  const length = over
    ? plural(played, { one: "# round", other: "# rounds" })
    : t`after round ${played} of ${rounds}`;
  return `${placeIn(match)} · ${length} · ${dayAndMonth(started_at)}`;
}
