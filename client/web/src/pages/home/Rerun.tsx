import { t } from "@lingui/core/macro";
import { useEffect, useMemo, useState } from "preact/hooks";
import { replayPath } from "../../browser/paths";
import { request } from "../../net/api";
import { useAnswer } from "../../net/useAnswer";
import { Playback } from "../../parts/replay/playback";
import { Timeline } from "../../parts/replay/timeline";
import { Boards } from "../../parts/spectate/Boards";
import { outcome } from "../../parts/standings/verdict";
import { reducedMotion } from "../../parts/table/motion";
import type { RecentRace, Standing } from "../../wire";

const RESULT_SHOWN_MS = 4000;

interface RerunProps {
  race: RecentRace;
  inView: boolean;
  onEnd: () => void;
}

/** Plays a closed round while it is in view: the winner, and the best of the other people. */
export function Rerun({ race, ...rest }: RerunProps) {
  const { answer: timeline } = useAnswer(async () => {
    const record = await request("GET", "/api/records/{record_id}", {
      path: { record_id: race.record },
    });
    // Only a daily's record can be sealed, and no daily is a public race.
    return record.deck && new Timeline(record);
  }, [race.record, race.standings.map(({ name }) => name).join()]);
  return timeline ? <Player timeline={timeline} {...rest} /> : null;
}

function Player({ timeline, inView, onEnd }: Omit<RerunProps, "race"> & { timeline: Timeline }) {
  const [winner, ...others] = timeline.runs.filter(({ started }) => started);
  const rival = others.find(({ kind }) => kind === "person") ?? others[0];
  const runs = [winner, rival].filter((run) => run !== undefined);
  const playback = useMemo(() => new Playback(runs.map(({ line }) => line)), [timeline]);
  const [paused, setPaused] = useState(reducedMotion);
  const ms = playback.lastMoveMs.value;
  const ended = ms === playback.duration;

  useEffect(() => {
    if (paused || !inView) return;
    if (ended) {
      const timer = setTimeout(() => {
        playback.seek(0);
        onEnd();
      }, RESULT_SHOWN_MS);
      return () => clearTimeout(timer);
    }
    playback.playBriskly();
    playback.play(); // With reduced motion this is reached only by pressing Play.
    return () => playback.pause();
  }, [playback, paused, inView, ended]);

  // Other runs may go on after these two have ended, and the result counts all of their moves.
  const standings = timeline.standings(({ line }) => line.seqAt(ended ? Infinity : ms));
  const winners = ended ? timeline.record.winners : null;
  return (
    <>
      <div class="round-status">
        <span class="round-number">{t`Replay`}</span>
        <b>{winners && outcome(standings, winners)}</b>
        <button type="button" class="button small" onClick={() => setPaused(!paused)}>
          {paused ? t({ message: "Play", context: "playback" }) : t`Pause`}
        </button>
      </div>
      <div class="stage" inert>
        <Boards
          runs={runs.map(({ player, line }) => ({
            standing: standings.find((place) => place.player === player) as Standing,
            game: line.gameAfter(line.seqAt(ms)),
          }))}
          winners={winners}
        />
      </div>
      <a href={replayPath(timeline.record.id)}>
        <span class="visually-hidden">{t`Open this replay`}</span>
      </a>
    </>
  );
}
