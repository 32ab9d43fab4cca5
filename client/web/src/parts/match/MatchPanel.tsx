import { t } from "@lingui/core/macro";
import { sentences } from "../../language/format";
import { useShortlist } from "../../widgets/useShortlist";
import type { Match } from "../../wire";
import { MatchTable, TeamTable } from "./MatchTable";
import { progressOf } from "./words";

/** Where a match stands, once it has had a round. */
export function MatchPanel({ match, you }: { match: Match; you?: string | null }) {
  const [rows, showAll] = useShortlist(match.table, you);
  return (
    <section class="panel stack" aria-label={t`The match`}>
      <div class="row spread">
        <h2>
          {match.over
            ? t({ message: "Final table", comment: "The ranking at the end of a match." })
            : t({ message: "The table", context: "ranking" })}
        </h2>
        <span class="muted small">{progressOf(match)}</span>
      </div>
      <TeamTable match={match} you={you} />
      <MatchTable match={match} you={you} rows={rows} />
      {showAll}
      <p class="muted small">
        {sentences(
          t`A round gives a point for each run that you beat, and one for sending any card up.`,
          !!match.teams && t`A team gets the mean of its members who played.`,
          match.format === "knockout" && t`Places go by who lasts longest, and then by the final.`,
          match.head_starts && t`A match with head starts changes no ratings.`,
        )}
      </p>
    </section>
  );
}
