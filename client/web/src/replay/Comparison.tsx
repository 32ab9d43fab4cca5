import { fullName, labelled } from "../ui/namesakes";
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
        ["First run", "Second run"].map((label, side) => (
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
          First difference
        </button>
      )}
      <p class="small" role="status">
        {fork === null && "These two made the very same moves."}
        {seq !== null && (
          <>
            <b>
              Move {seq + 1}
              {seq === fork && ", the first to differ"}:
            </b>{" "}
            <Deed run={pair[0]} seq={seq} />; <Deed run={pair[1]} seq={seq} />.
          </>
        )}
      </p>
    </div>
  );
}

function Deed({ run, seq }: { run: Run; seq: number }) {
  return (
    <>
      <bdi>{fullName(run)}</bdi> {nextDeed(run.line, seq)}
    </>
  );
}
