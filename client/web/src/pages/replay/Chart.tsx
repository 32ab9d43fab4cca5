import { plural, t } from "@lingui/core/macro";
import { DECK_SIZE } from "../../engine/cards";
import { clockTime, sentences } from "../../language/format";
import { fullName, labelled } from "../../language/names";
import type { Run } from "../../parts/replay/timeline";
import type { Viewing } from "../../parts/replay/viewing";
import { coloured, Mark } from "../../parts/standings/Mark";
import type { Size } from "../../widgets/useSize";
import { useSize } from "../../widgets/useSize";
import { spread, staircase, timeTicks } from "./plot";

const [LEFT, TOP, BOTTOM] = [24, 8, 20];
const LABEL_HEIGHT = 15;
const MARK_SIZE = 13;
const TICK_WIDTH = 70;
const QUARTER = DECK_SIZE / 4;
/** Lines differ in dash as well as in colour, and each has its mark and name at its end. */
const DASHES = ["none", "8 3", "2 3", "10 3 2 3", "5 5", "14 4"];

/** Cards over time. It is a second scrubber, for a pointer. */
export function Chart({ viewing }: { viewing: Viewing }) {
  const [element, size] = useSize();
  return (
    <div ref={element} class="chart">
      {size && <Plot viewing={viewing} size={size} />}
    </div>
  );
}

interface Scales {
  x: (ms: number) => number;
  y: (cards: number) => number;
}

const finalCards = ({ line }: Run) => line.scoreAfter(line.moves.length).cards;

function describeRun(run: Run): string {
  const [name, cards] = [labelled(run), finalCards(run)];
  return t`${name} reached ${plural(cards, { one: "# card", other: "# cards" })}.`;
}

function Plot({ viewing, size: { width, height } }: { viewing: Viewing; size: Size }) {
  const { closedMs } = viewing.timeline;
  const runs = viewing.timeline.runs.filter((run) => run.started);
  const duration = Math.max(viewing.duration, 1);
  const [right, bottom] = [width - Math.min(150, width * 0.28), height - BOTTOM];
  const quarters = Math.ceil(Math.max(1, ...runs.map(finalCards)) / QUARTER);
  const x = (ms: number) => LEFT + (ms / duration) * (right - LEFT);
  const y = (cards: number) => bottom - (cards / (quarters * QUARTER)) * (bottom - TOP);

  // The picked runs, and as many of the best others as can be named.
  const picked = viewing.picked.value.filter((run) => run.started);
  const most = Math.min(DASHES.length, Math.floor(bottom / LABEL_HEIGHT));
  const named = [...new Set([...picked, ...runs])].slice(0, most).sort((a, b) => a.order - b.order);
  const wanted = named.map((run) => y(finalCards(run)));
  const labelYs = spread(wanted, LABEL_HEIGHT, bottom);
  const pathOf = ({ line }: Run) => staircase(line.gains, line.endMs, x, y);

  function scrub(event: PointerEvent): void {
    const { left } = (event.currentTarget as Element).getBoundingClientRect();
    const ms = ((event.clientX - left - LEFT) / (right - LEFT)) * duration;
    if (event.buttons === 1) viewing.pauseAt(ms);
  }

  return (
    <svg
      {...{ width, height }}
      role="img"
      aria-label={sentences(t`Cards over time.`, ...named.map(describeRun))}
      onPointerDown={scrub}
      onPointerMove={scrub}
    >
      {closedMs + 1 < duration && (
        <g class="chart-closed">
          <rect x={x(closedMs)} y={TOP} width={right - x(closedMs)} height={bottom - TOP} />
          {right - x(closedMs) > 125 && (
            <text x={x(closedMs) + 6} y={TOP + 13}>
              {t`After the round closed`}
            </text>
          )}
        </g>
      )}
      {Array.from({ length: quarters + 1 }, (_, quarter) => quarter * QUARTER).map((cards) => (
        <g key={cards} class="chart-level">
          <path d={`M${LEFT} ${y(cards)}H${right}`} />
          <text x={LEFT - 6} y={y(cards) + 4}>
            {cards}
          </text>
        </g>
      ))}
      {timeTicks(duration, (right - LEFT) / TICK_WIDTH).map((ms) => (
        <text key={ms} class="chart-tick" x={x(ms)} y={height - 4}>
          {clockTime(ms)}
        </text>
      ))}
      <path
        class="chart-others"
        d={runs
          .filter((run) => !named.includes(run))
          .map(pathOf)
          .join("")}
      />
      {named.map((run, ink) => (
        <g
          key={run.player}
          class="chart-run"
          style={coloured(run)}
          data-picked={picked.includes(run)}
        >
          <path
            class="chart-leader"
            d={`M${x(run.line.endMs)} ${wanted[ink]}H${right}L${right + 8} ${labelYs[ink]}`}
          />
          <path d={pathOf(run)} stroke-dasharray={DASHES[ink]} />
          <MarkAt run={run} x={right + 15} y={labelYs[ink] as number} />
          <foreignObject
            x={right + 24}
            y={(labelYs[ink] as number) - LABEL_HEIGHT / 2}
            width={width - right - 24}
            height={LABEL_HEIGHT}
          >
            <p>
              <bdi class="name">{fullName(run)}</bdi> {run.kind === "bot" && t`bot`}
              {run.kind === "ghost" && t`ghost`}
            </p>
          </foreignObject>
        </g>
      ))}
      <Playhead viewing={viewing} named={named} x={x} y={y} />
    </svg>
  );
}

function Playhead({ viewing, named, x, y }: { viewing: Viewing; named: Run[] } & Scales) {
  const ms = viewing.ms.value;
  return (
    <g class="chart-playhead">
      <path d={`M${x(ms)} ${TOP}V${y(0)}`} />
      {named.map((run) => {
        const { player, line } = run;
        const seq = viewing.seqOf(run);
        const at = viewing.lockstep.value === null ? Math.min(ms, line.endMs) : line.momentOf(seq);
        return <MarkAt key={player} run={run} x={x(at)} y={y(line.scoreAfter(seq).cards)} />;
      })}
    </g>
  );
}

function MarkAt({ run, x, y }: { run: Run; x: number; y: number }) {
  const half = MARK_SIZE / 2;
  return (
    <Mark
      mark={run.mark}
      emoji={run.emoji}
      x={x - half}
      y={y - half}
      width={MARK_SIZE}
      height={MARK_SIZE}
    />
  );
}
