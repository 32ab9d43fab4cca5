import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { replayPath } from "../../browser/paths";
import { scoreTime, sentences } from "../../language/format";
import { HeadStartTag, PlayerName } from "../../parts/standings/Standings";
import { Choices } from "../../widgets/Choices";
import { Scroller } from "../../widgets/Scroller";
import { useShortlist } from "../../widgets/useShortlist";
import type { GridRun, MatchReport, MatchRow } from "../../wire";

const FIGURES = ["points", "cards", "time"] as const;
type Figure = (typeof FIGURES)[number];

const wordsFor = (figure: Figure) =>
  ({
    points: { name: t`Points`, label: t`Each round's points` },
    cards: { name: t`Cards`, label: t`Each round's cards` },
    time: { name: t({ message: "Time", context: "score" }), label: t`Each round's time` },
  })[figure];

const replayLabel = (round: number): string => t`Replay round ${round}`;

/** One figure for each player in each round. Each round's heading leads to its replay. */
export function RoundGrid({ match, you }: { match: MatchReport; you?: string }) {
  const [figure, setFigure] = useState<Figure>("points");
  const [rows, showAll] = useShortlist(match.table, you);
  return (
    <section class="panel stack round-grid" aria-label={t`Round by round`}>
      <div class="row spread">
        <h2>{t`Round by round`}</h2>
        <Choices
          label={t({ message: "Show", context: "verb" })}
          options={FIGURES}
          value={figure}
          describe={(one) => wordsFor(one).name}
          onChange={setFigure}
        />
      </div>
      <Scroller look="both-ways">
        <table class="figures" aria-label={wordsFor(figure).label}>
          <thead>
            <tr>
              <th scope="col">{t`Replays`}</th>
              {match.grid.map(({ record, runs }, i) => (
                <th key={record} scope="col">
                  <a
                    class="button small"
                    href={replayPath(record, { run: you && runs[you] ? you : undefined })}
                    aria-label={replayLabel(i + 1)}
                  >
                    {i + 1}
                  </a>
                </th>
              ))}
              <th scope="col">{t`Total`}</th>
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <Row
                key={row.player}
                match={match}
                row={row}
                own={row.player === you}
                figure={figure}
              />
            ))}
          </tbody>
        </table>
      </Scroller>
      {showAll}
      <p class="muted small">{legend(match, figure)}</p>
    </section>
  );
}

function Row(props: { match: MatchReport; row: MatchRow; own: boolean; figure: Figure }) {
  const { match, row, own, figure } = props;
  const totals = { points: row.points, cards: row.cards, time: scoreTime(row.time_ms) };
  return (
    <tr data-you={own}>
      <th scope="row">
        <span class="grid-who">
          <span class="grid-rank">{row.rank}</span>
          <PlayerName {...row} />
        </span>
      </th>
      {match.grid.map(({ record, runs }, i) => {
        const run = runs[row.player];
        return (
          <td key={record} data-won={run?.won}>
            {run ? cellText(run, row.by_round[i] ?? null, figure) : "–"}
            {run && <HeadStartTag {...run} />}
            {run?.won && <span class="visually-hidden">, {t`won`}</span>}
          </td>
        );
      })}
      <td>{totals[figure]}</td>
    </tr>
  );
}

/** A run has no points if it was played for fun. */
function cellText({ cards, time_ms, handicap }: GridRun, points: number | null, figure: Figure) {
  const text = {
    points: String(points ?? 0),
    cards: handicap ? `${cards}+${handicap}` : String(cards),
    time: scoreTime(time_ms),
  }[figure];
  return points === null ? `(${text})` : text;
}

function legend({ format, grid, head_starts }: MatchReport, figure: Figure): string {
  const handicaps = grid.some(({ runs }) => Object.values(runs).some((run) => run.handicap));
  return sentences(
    t`Each round's number opens its replay. A win is in gold.`,
    format === "knockout" && t`A run in brackets was played for fun.`,
    head_starts && t`» marks a head start.`,
    figure === "cards" &&
      handicaps &&
      t`A handicap follows the plus sign, and is not in the total.`,
  );
}
