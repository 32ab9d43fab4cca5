import { useState } from "preact/hooks";
import { shortDayName } from "../daily/days";
import { withVariant } from "../engine/variants";
import { asPlayer, player } from "../net/session";
import { useAnswer } from "../net/useAnswer";
import { replayPath } from "../replay/paths";
import { capitalised, dayAndMonth, ordinal, scoreText } from "../ui/format";
import { Listed } from "../ui/Listed";
import { withTags } from "../ui/namesakes";
import { Pager } from "../ui/Pager";
import { PlayerName } from "../ui/Standings";
import type { History, PracticeHistory, Result, Rival } from "../wire";

const PAGE_ROWS = 10;
const PRACTICE_ROWS = 5;

export function Bests({ bests }: { bests: readonly Result[] }) {
  if (!bests.length) return null;
  return (
    <section class="panel stack" aria-label="Personal bests">
      <h2>Personal bests</h2>
      <ul class="listing plain-list figures">
        {bests.map((best) => (
          <Round key={best.record} result={best} about={`${capitalised(best.grade ?? "")} deal`} />
        ))}
      </ul>
    </section>
  );
}

export function Rivals({ rivals }: { rivals: readonly Rival[] }) {
  if (!rivals.length) return null;
  return (
    <section class="panel stack" aria-label="Head to head">
      <h2>Head to head</h2>
      <ul class="listing plain-list figures">
        {withTags(rivals).map(({ wins, ties, losses, ...rival }) => (
          <Listed key={rival.player} heading={<PlayerName {...rival} kind="person" />}>
            <span class={wins > losses ? "tag good" : "tag"}>
              {wins} won · {ties > 0 && `${ties} tied · `}
              {losses} lost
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
    () => asPlayer<History>("GET", `/players/me/rounds?offset=${offset}&limit=${PAGE_ROWS}`),
    [offset],
  );
  return (
    <section class="panel stack" aria-label="Past rounds">
      <h2>Past rounds</h2>
      {refusal && <p role="alert">{refusal.message}</p>}
      {history?.total === 0 && (
        <p class="empty muted">
          None yet. Races and <a href="/daily">dailies</a> will show here, with your personal bests
          and head-to-head scores.
        </p>
      )}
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
    </section>
  );
}

export function PastPractice() {
  const [offset, setOffset] = useState(0);
  const { answer: history, refusal } = useAnswer(
    () =>
      asPlayer<PracticeHistory>(
        "GET",
        `/players/me/practice?offset=${offset}&limit=${PRACTICE_ROWS}`,
      ),
    [offset],
  );
  return (
    <section class="panel stack" aria-label="Past practice">
      <h2>Past practice</h2>
      {refusal && <p role="alert">{refusal.message}</p>}
      {history && (
        <>
          <ul class="listing plain-list figures">
            {history.results.map((result) => (
              <Round
                key={result.record}
                result={result}
                about={`${capitalised(result.grade ?? "typed")} deal`}
                expired={result.at < history.replays_since}
              />
            ))}
          </ul>
          <Pager offset={offset} size={PRACTICE_ROWS} total={history.total} onChange={setOffset} />
        </>
      )}
    </section>
  );
}

function occasion({ kind, rank, runs }: Result): string {
  const name = kind === "quick" ? "Quick race" : capitalised(kind);
  return runs > 1 ? `${name} · ${ordinal(rank)} of ${runs}` : name;
}

function Round({ result, about, expired }: { result: Result; about: string; expired?: boolean }) {
  const { record, day, at, won, struck, hinted, variant } = result;
  const date = day ? shortDayName(day) : dayAndMonth(at);
  return (
    <Listed
      heading={
        <>
          <b>{scoreText(result)}</b>
          {struck ? <span class="tag">struck</span> : won && <span class="tag brass">won</span>}
          {hinted && <span class="tag">hinted</span>}
        </>
      }
      note={`${withVariant(about, variant)} · ${date}`}
    >
      {!expired && (
        <a class="button small" href={replayPath(record, { run: player.value?.id })}>
          Replay
        </a>
      )}
    </Listed>
  );
}
