import { useEffect, useRef, useState } from "preact/hooks";
import { RESERVE_SIZE } from "../engine/board";
import { DECK_SIZE } from "../engine/cards";
import { clockTime } from "../ui/format";
import { coloured } from "../ui/marks";
import { Scroller } from "../ui/Scroller";
import { PlayerName } from "../ui/Standings";
import { isGolden } from "../ui/verdict";
import type { Standing } from "../wire";
import { type Call, callChanges } from "./commentary";
import "./track.css";

const CALLS_SHOWN = 3;
const MARKS = [13, 26, 39, 52];

interface Props {
  standings: readonly Standing[];
  you?: string | null;
  winners?: readonly string[] | null;
  /** The time since the deal, to date the commentary. */
  elapsed: () => number;
}

interface DatedCall extends Call {
  id: number;
  ms: number;
}

/** The race without its cards: a lane for each run, in order of rank. */
export function Track({ standings, you, winners, elapsed }: Props) {
  const calls = useCommentary(standings, elapsed);
  // The elements keep their order, so that a lane slides to its new place.
  const lanes = standings.toSorted((a, b) => a.player.localeCompare(b.player));
  return (
    <section class="track felt on-felt figures" aria-label="Race track">
      <div class="track-marks" aria-hidden="true">
        {MARKS.map((cards) => (
          <span key={cards}>{cards}</span>
        ))}
      </div>
      <Scroller look="track-field">
        <ul class="plain-list" style={{ "--lanes": lanes.length }}>
          {lanes.map((standing) => (
            <Lane
              key={standing.player}
              standing={standing}
              position={standings.indexOf(standing)}
              you={standing.player === you}
              gold={isGolden(standing, winners)}
              pass={calls.find((call) => call.passing && call.player === standing.player)?.id}
            />
          ))}
        </ul>
      </Scroller>
      <ol class="track-calls plain-list" aria-label="Commentary">
        {calls.map(({ id, ms, text }) => (
          <li key={id}>
            <time>{clockTime(ms)}</time> {text}
          </li>
        ))}
        {calls.length < CALLS_SHOWN && <li>The cards are secret for now.</li>}
      </ol>
    </section>
  );
}

function Lane(props: {
  standing: Standing;
  position: number;
  you: boolean;
  gold: boolean;
  pass?: number;
}) {
  const { standing, position, you, gold, pass } = props;
  const { player, rank, cards, reserve_count, state } = standing;
  const style = { "--position": position, "--done": cards / DECK_SIZE, ...coloured(standing) };
  return (
    <li class="lane" data-player={player} data-state={state} style={style}>
      <span class="lane-who" data-gold={gold}>
        <span class="standing-rank">{rank}</span>
        <PlayerName {...standing} you={you} />
        {state !== "racing" && <span class="tag brass">{state}</span>}
      </span>
      <span class="lane-reserve">
        <i style={{ "--left": reserve_count / RESERVE_SIZE }} />
        {reserve_count} in reserve
      </span>
      <span class="lane-course">
        <b class="lane-runner">
          {cards}
          <span class="visually-hidden"> cards</span>
        </b>
      </span>
      {pass && <i key={pass} class="lane-flash" />}
    </li>
  );
}

/** The latest calls, newest first. */
function useCommentary(standings: readonly Standing[], elapsed: () => number): DatedCall[] {
  const [calls, setCalls] = useState<DatedCall[]>([]);
  const before = useRef(standings);
  const made = useRef(0);
  useEffect(() => {
    const changes = callChanges(before.current, standings);
    const dated = changes.map((call) => ({ ...call, id: ++made.current, ms: elapsed() }));
    before.current = standings;
    if (dated.length) setCalls((earlier) => [...dated, ...earlier].slice(0, CALLS_SHOWN));
  }, [standings]);
  return calls;
}
