import { t } from "@lingui/core/macro";
import { useEffect, useState } from "preact/hooks";
import { scoreTime } from "../../language/format";
import { labelled } from "../../language/names";
import { CardFigure, PlayerName } from "../../parts/standings/Standings";
import { CELEBRATION_MS } from "../../parts/table/motion";
import { Table } from "../../parts/table/Table";
import type { Standing } from "../../wire";
import type { Finish } from "./finish";

const STEP_MS = 260;
/** The first position stays for long enough to find one's bearings. */
const OPENING_MS = 900;

interface Props {
  finish: Finish;
  /** The room's standings, which have the racers' names and marks as they are now. */
  standings: readonly Standing[];
  onEnd: () => void;
}

/** Plays a round's finish once, a card at a time, however long the racers took between cards. */
export function FinishReplay({ finish: { runs, moments }, standings, onEnd }: Props) {
  const [step, setStep] = useState(0);
  const last = step === moments.length - 1;
  useEffect(() => {
    const timer = last
      ? setTimeout(onEnd, CELEBRATION_MS)
      : setTimeout(setStep, step ? STEP_MS : OPENING_MS, step + 1);
    return () => clearTimeout(timer);
  }, [step]);
  const ms = moments[step] as number;
  const time = scoreTime(ms);
  return (
    <>
      <p class="big-eyebrow figures">{t`Replay of the finish · ${time}`}</p>
      <div class="big-boards">
        {runs.map((run) => {
          const who = standings.find(({ player }) => player === run.player) ?? run;
          const game = run.line.gameAfter(run.line.seqAt(ms));
          const name = labelled(who);
          return (
            <figure key={run.player}>
              <figcaption class="figures">
                <PlayerName plain {...who} />
                <b>
                  <CardFigure cards={game.best} />
                </b>
              </figcaption>
              <Table game={game} label={t`${name}'s board`} />
            </figure>
          );
        })}
      </div>
    </>
  );
}
