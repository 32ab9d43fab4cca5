// Plays out the plan that bench/evening.py gives it, against a server that it doesn't control.
// Usage: evening.js URL PLAN_AS_JSON
// It prints "restart" when the server should be restarted, and its findings as JSON at the end.
import { monitorEventLoopDelay } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import { connections } from "./connection";
import { findings, now } from "./findings";
import { dailyAttempt, type Evening, party } from "./party";
import { between, until } from "./player";

/** How long the players get to come back after the restart, and to finish at the end. */
const PATIENCE_MS = 60_000;
/** Play goes on for at least this long after a restart or a joint start. */
const AFTERMATH_MS = 20_000;

const plan = JSON.parse(process.argv[3]);
const sizes: number[] = plan.sizes;
const began = now();
const at = (seconds: number) => sleep(Math.max(0, began + seconds * 1000 - now()));
const inTime = (work: Promise<unknown>) =>
  Promise.race([work.then(() => true), sleep(PATIENCE_MS, false)]);

let seated = 0;
const allSeated = until(() => seated === sizes.length).then(() => sleep(1000));
const evening: Evening = {
  server: process.argv[2],
  roundMs: plan.round_s?.map((seconds: number) => seconds * 1000),
  boardShare: plan.board_share,
  reviewShare: plan.review_share,
  over: false,
  mayStart() {
    seated++;
    return plan.start_together ? allSeated : sleep(between(1000, 4000));
  },
};

/** Returns when the restart began and ended, and how many sockets had not come back by then. */
async function restart() {
  await at(plan.restart_at_s);
  const asked = performance.now();
  const affected = [...connections];
  const out = () => affected.filter((each) => connections.has(each) && !(each.openedAt > asked));
  console.log("restart");
  await inTime(until(() => !out().length));
  const span = [performance.timeOrigin + asked, now()];
  return { span, sockets: affected.length, still_out: out().length };
}

async function playDailies(): Promise<void> {
  const attempts: Promise<void>[] = [];
  for (; !evening.over; await sleep(plan.daily_every_s * 1000))
    attempts.push(dailyAttempt(evening));
  await Promise.all(attempts);
}

const lag = monitorEventLoopDelay();
lag.enable();
const playing = sizes.map(async (size, index) => {
  await at((plan.arrivals_s * index) / sizes.length);
  await party(evening, size);
});
if (plan.daily_every_s) playing.push(playDailies());

const restarted = plan.restart_at_s ? await restart() : null;
if (plan.start_together) await inTime(allSeated);
await sleep(AFTERMATH_MS);
await at(plan.seconds);
const span = [began, now()];
const { user, system } = process.cpuUsage();
const generator = { cpu_s: (user + system) / 1e6, longest_pause_ms: lag.max / 1e6 };

// Everyone finishes now, so that each move is checked against a record. This part is not timed.
evening.over = true;
const finished = await inTime(Promise.all(playing));
const report = { ...findings, span, restart: restarted, generator, finished };
process.stdout.write(`${JSON.stringify(report)}\n`, () => process.exit());
