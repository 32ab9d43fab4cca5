import { t } from "@lingui/core/macro";
import { fullName, labelled } from "../../language/names";
import { nextDeed } from "./narration";
import type { Run } from "./timeline";
import type { Viewing } from "./viewing";

/** Picks the two runs that stand side by side, and finds where they parted. */
export function Comparison({ viewing, pair }: { viewing: Viewing; pair: [Run, Run] }) {
  const { timeline, fork } = viewing;
  const seq = viewing.lockstep.value;

  function choose(side: number, player: string): void {
    const run = timeline.run(player) as Run;
    viewing.pick(...(pair.includes(run) ? pair.toReversed() : pair.with(side, run)));
  }
  return (
    <div class="comparison">
      {timeline.runs.length > 2 &&
        [t`First run`, t`Second run`].map((label, side) => (
          <select
            key={label}
            class="input"
            aria-label={label}
            value={pair[side]?.player}
            onChange={(event) => choose(side, event.currentTarget.value)}
          >
            {timeline.runs.map((run) => (
              <option key={run.player} value={run.player}>
                {labelled(run)}
              </option>
            ))}
          </select>
        ))}
      {fork !== null && (
        <button type="button" class="button small" onClick={() => viewing.lockAt(fork)}>
          {t`First difference`}
        </button>
      )}
      <p class="small" role="status">
        {fork === null && t`These two made the very same moves.`}
        {seq !== null && <Deeds pair={pair} seq={seq} isFork={seq === fork} />}
      </p>
    </div>
  );
}

function Deeds({ pair, seq, isFork }: { pair: [Run, Run]; seq: number; isFork: boolean }) {
  const move = seq + 1;
  const [first = "", second = ""] = pair.map((run) => nextDeed(fullName(run), run.line, seq));
  return (
    <>
      <b>
        {isFork
          ? t`Move ${move}, the first to differ:`
          : t({ message: `Move ${move}:`, comment: "A move's number." })}
      </b>{" "}
      {t({
        message: `${first}; ${second}.`,
        comment: "Two whole clauses, such as: Ann drew from the stock",
      })}
    </>
  );
}
