import { plural, t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { replayPath } from "../../browser/paths";
import { shortDayName } from "../../language/days";
import { gradedDeal, withVariant } from "../../language/deals";
import { dayAndMonth, scoreText } from "../../language/format";
import { toldApart } from "../../language/names";
import { asPlayer, player } from "../../net/session";
import { useAnswer } from "../../net/useAnswer";
import { headStartOf, PlayerName } from "../../parts/standings/Standings";
import { placeAmong } from "../../parts/standings/verdict";
import { Fold } from "../../widgets/Fold";
import { Listed } from "../../widgets/Listed";
import { Pager } from "../../widgets/Pager";
import type { Result, Rival } from "../../wire";

const PAGE_ROWS = 10;
const PRACTICE_ROWS = 5;

export function Bests({ bests }: { bests: readonly Result[] }) {
  if (!bests.length) return null;
  return (
    <Fold title={t`Personal bests`}>
      <ul class="listing plain-list figures">
        {bests.map((best) => (
          <Round key={best.record} result={best} about={dealName(best.grade)} />
        ))}
      </ul>
    </Fold>
  );
}

export function Rivals({ rivals }: { rivals: readonly Rival[] }) {
  if (!rivals.length) return null;
  return (
    <section class="panel stack" aria-label={t`Head to head`}>
      <h2>{t`Head to head`}</h2>
      <ul class="listing plain-list figures head-to-head">
        {toldApart(rivals).map(({ wins, ties, losses, ...rival }) => (
          <Listed key={rival.player} heading={<PlayerName {...rival} kind="person" />}>
            <span class={wins > losses ? "tag good" : "tag"}>
              {[
                plural(wins, { one: "# won", other: "# won" }),
                ties > 0 && plural(ties, { one: "# tied", other: "# tied" }),
                plural(losses, { one: "# lost", other: "# lost" }),
              ]
                .filter(Boolean)
                .join(" · ")}
            </span>
          </Listed>
        ))}
      </ul>
    </section>
  );
}

export function PastRounds() {
  const [offset, setOffset] = useState(0);
  const { answer: history, refusal } = useAnswer(
    () => asPlayer("GET", "/api/players/me/rounds", { query: { offset, limit: PAGE_ROWS } }),
    [offset],
  );
  if (!history?.total && !refusal) return null;
  return (
    <Fold title={t`Past rounds`}>
      {refusal && <p role="alert">{refusal.message}</p>}
      {!!history?.total && (
        <>
          <ul class="listing plain-list figures">
            {history.results.map((result) => (
              <Round key={result.record} result={result} about={occasion(result)} />
            ))}
          </ul>
          <Pager offset={offset} size={PAGE_ROWS} total={history.total} onChange={setOffset} />
        </>
      )}
    </Fold>
  );
}

export function PastPractice() {
  const [offset, setOffset] = useState(0);
  const { answer: history, refusal } = useAnswer(
    () => asPlayer("GET", "/api/players/me/practice", { query: { offset, limit: PRACTICE_ROWS } }),
    [offset],
  );
  return (
    <Fold title={t`Past practice`}>
      {refusal && <p role="alert">{refusal.message}</p>}
      {history && (
        <>
          <ul class="listing plain-list figures">
            {history.results.map((result) => (
              <Round
                key={result.record}
                result={result}
                about={dealName(result.grade)}
                expired={result.at < history.replays_since}
              />
            ))}
          </ul>
          <Pager offset={offset} size={PRACTICE_ROWS} total={history.total} onChange={setOffset} />
        </>
      )}
    </Fold>
  );
}

const dealName = (grade: Result["grade"]): string =>
  grade
    ? gradedDeal(grade)
    : t({ message: "Typed deal", comment: "A deal whose seed or cards someone typed in." });

function occasion({ kind, rank, runs, for_fun }: Result): string {
  const name = {
    race: t({ message: "Race", context: "noun" }),
    quick: t`Quick race`,
    practice: t`Practice`,
    challenge: t({ message: "Challenge", context: "noun" }),
    daily: t({ message: "Daily", comment: "A noun: the daily deal." }),
    deal: t`Group deal`,
  }[kind];
  if (for_fun) return `${name} · ${t`for fun`}`;
  return runs > 1 ? `${name} · ${placeAmong(rank, runs)}` : name;
}

function Round({ result, about, expired }: { result: Result; about: string; expired?: boolean }) {
  const { record, day, at, won, struck, hinted, repeat, resumed, variant } = result;
  const date = day ? shortDayName(day) : dayAndMonth(at);
  return (
    <Listed
      heading={
        <>
          <b>{scoreText(result)}</b>
          {struck ? (
            <span class="tag">
              {t({
                message: "struck",
                comment: "The operator has struck this result from the leaderboards.",
              })}
            </span>
          ) : (
            won && <span class="tag brass">{t`won`}</span>
          )}
          {(repeat || resumed) && (
            <span class="tag">
              {t({
                message: "not counted",
                comment: "This run is in none of the player's figures.",
              })}
            </span>
          )}
          {result.head_start > 0 && <span class="tag">{headStartOf(result.head_start)}</span>}
          {hinted && (
            <span class="tag">{t({ message: "hinted", comment: "Hints were used." })}</span>
          )}
        </>
      }
      note={`${withVariant(about, variant)} · ${date}`}
    >
      {!expired && (
        <a class="button small" href={replayPath(record, { run: player.value?.id })}>
          {t({ message: "Replay", comment: "A noun: the recording of a round." })}
        </a>
      )}
    </Listed>
  );
}
