import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { gradeName, variantTag, withVariant } from "../../language/deals";
import { clockTime, number } from "../../language/format";
import { Fold } from "../../widgets/Fold";
import { Scroller } from "../../widgets/Scroller";
import type { Figures } from "../../wire";
import { TrendChart } from "./TrendChart";
import { trend } from "./trend";

const gradeOf = ({ grade }: Figures): string =>
  grade
    ? gradeName(grade)
    : t({ message: "Typed deal", comment: "A deal whose seed or cards someone typed in." });

const kindOf = (row: Figures): string => withVariant(gradeOf(row), row.variant);

interface Props {
  title: string;
  rows: readonly Figures[];
  /** What the figures count. */
  note: string;
  children?: ComponentChildren;
}

export function Progress({ title, rows, note, children }: Props) {
  if (!rows.length) return null;
  return (
    <Fold title={title}>
      {children}

      <Scroller look="both-ways">
        <table class="progress figures">
          <thead>
            <tr>
              <th scope="col">{t({ message: "Deal", context: "noun" })}</th>
              <th scope="col">{t({ message: "Played", context: "number of rounds" })}</th>
              <th scope="col">{t({ message: "Won", context: "number of rounds" })}</th>
              <th scope="col">{t`Typical cards`}</th>
              <th scope="col">{t`Typical time`}</th>
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr key={`${kindOf(row)} ${row.hinted}`}>
                <th scope="row">
                  {gradeOf(row)}{" "}
                  {row.variant !== "standard" && (
                    <small class="muted">{variantTag(row.variant)}</small>
                  )}{" "}
                  {row.hinted && (
                    <span class="tag">{t({ message: "hinted", comment: "Hints were used." })}</span>
                  )}
                </th>
                <td>{row.rounds}</td>
                <td>{number(row.wins / row.rounds, { style: "percent" })}</td>
                <td>{row.typical_cards}</td>
                <td>{clockTime(row.typical_time_ms)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      <p class="muted small">{note}</p>
      <Trend rows={rows} />
    </Fold>
  );
}

/** It starts with the kind of deal that was played last. A single round makes no trend. */
function Trend({ rows }: { rows: readonly Figures[] }) {
  const trends = [...new Set(rows.map(kindOf))]
    .map((kind) => ({ kind, marks: trend(rows.filter((row) => kindOf(row) === kind)) }))
    .filter(({ marks }) => marks.length > 1);
  const [latest] = [...trends].sort(
    (a, b) => (b.marks.at(-1)?.at ?? 0) - (a.marks.at(-1)?.at ?? 0),
  );
  const [chosen, setChosen] = useState("");
  const shown = trends.find(({ kind }) => kind === chosen) ?? latest;
  if (!shown) return null;
  return (
    <>
      <label class="trend-choice">
        <b>{t`Trend`}</b>
        <select
          class="input"
          value={shown.kind}
          onChange={(event) => setChosen(event.currentTarget.value)}
        >
          {trends.map(({ kind }) => (
            <option key={kind} value={kind}>
              {kind}
            </option>
          ))}
        </select>
      </label>
      <TrendChart marks={shown.marks} />
    </>
  );
}
