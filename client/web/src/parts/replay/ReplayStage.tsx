import { t } from "@lingui/core/macro";
import { scoreTime } from "../../language/format";
import type { Standing } from "../../wire";
import { Boards, type ShownRun } from "../spectate/Boards";
import { Picker } from "../spectate/Picker";
import { Comparison } from "./Comparison";
import { Transport } from "./Transport";
import type { Run } from "./timeline";
import { MOST_SHOWN, type Viewing } from "./viewing";

/** The boards of a replay, and their controls. It fills its parent. */
export function ReplayStage({ viewing, you }: { viewing: Viewing; you?: string }) {
  const { timeline } = viewing;
  const { runs } = timeline;
  const [first, second] = viewing.picked.value;

  function onPick(key: string): void {
    const own = first ?? timeline.run(you) ?? runs[0];
    const rival = runs.find((run) => run !== own);
    if (key === "pair") viewing.pick(own, second ?? rival);
    else viewing.pick(timeline.run(key));
  }
  return (
    <div class="stage">
      {runs.length > 1 && (
        <Picker
          views={{
            all: runs.length > MOST_SHOWN ? t`Best runs` : t`All runs`,
            pair: t`Side by side`,
          }}
          players={runs}
          picked={second ? "pair" : (first?.player ?? "all")}
          onPick={onPick}
        />
      )}
      {first && second && <Comparison viewing={viewing} pair={[first, second]} />}
      <Boards
        runs={viewing.shown.map((run) => atPlayhead(viewing, run))}
        you={you}
        winners={viewing.winners.value}
        instant={!viewing.playing.value}
        onEnlarge={viewing.shown.length > 1 ? onPick : undefined}
      />
      <Transport playback={viewing} describe={scoreTime} />
    </div>
  );
}

function atPlayhead(viewing: Viewing, run: Run): ShownRun {
  const seq = viewing.seqOf(run);
  const game = run.line.gameAfter(seq);
  const standing = viewing.standings.value.find(({ player }) => player === run.player) as Standing;
  const highlight = viewing.lockstep.value === null ? undefined : run.line.moves[seq];
  return { standing, game, highlight };
}
