import { useState } from "preact/hooks";
import { VARIANT_TITLES } from "../engine/variants";
import { capitalised, clockTime } from "../ui/format";
import type { Figures } from "../wire";
import { TrendChart } from "./TrendChart";
import { trend } from "./trend";
import "./progress.css";

const gradeOf = ({ grade }: Figures): string => (grade ? capitalised(grade) : "Typed deal");

const kindOf = (row: Figures): string =>
  row.variant === "standard" ? gradeOf(row) : `${gradeOf(row)} · ${VARIANT_TITLES[row.variant]}`;

interface Props {
  title: string;
  rows: readonly Figures[];
  /** What the figures count. */
  note: string;
}

export function Progress({ title, rows, note }: Props) {
  if (!rows.length) return null;
  return (
    <section class="panel stack" aria-label={title}>
      <h2>{title}</h2>
      <table class="progress figures">
        <thead>
          <tr>
            <th scope="col">Deal</th>
            <th scope="col">Played</th>
            <th scope="col">Won</th>
            <th scope="col">Typical cards</th>
            <th scope="col">Typical time</th>
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={`${kindOf(row)} ${row.hinted}`}>
              <th scope="row">
                {gradeOf(row)}{" "}
                {row.variant !== "standard" && (
                  <small class="muted">{VARIANT_TITLES[row.variant]}</small>
                )}{" "}
                {row.hinted && <span class="tag">hinted</span>}
              </th>
              <td>{row.rounds}</td>
              <td>{Math.round((100 * row.wins) / row.rounds)}%</td>
              <td>{row.typical_cards}</td>
              <td>{clockTime(row.typical_time_ms)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="muted small">{note}</p>
      <Trend rows={rows} />
    </section>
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
        <b>Trend</b>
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
