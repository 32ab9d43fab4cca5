// Replays recorded games in rooms of four, on a schedule that never waits for the server.
// Usage: load.js TARGET URL GAMES RACERS SECONDS MODE...
// A mode is "single", one frame a move, or "held", as the web client sends: pings included.
// It prints a line once a mode is in its stride, and a line of JSON as it ends.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { HOLD_MS } from "../../client/web/src/net/pace";
import { framesOf, Racer, type Recording, timings } from "./racer";
import { TARGETS } from "./targets";

const ROOMS_SEATED_AT_ONCE = 16;
const MOVES_PER_FRAME = 64;
const PATIENCE_MS = 30_000;

const [target, url, gamesFile, racerCount, seconds, ...modes] = process.argv.slice(2);
const games: { deck: string[]; runs: Recording[] }[] = JSON.parse(readFileSync(gamesFile, "utf8"));
const windowMs = Number(seconds) * 1000;

/** A window must open with as many moves held back as it closes with. */
const runUpMs = (mode: string) => (mode === "held" ? HOLD_MS : 500);

async function seatEveryone(): Promise<Racer[]> {
  const rooms = Array.from({ length: Number(racerCount) / 4 }, (_, index) => {
    const { deck, runs } = games[index % games.length];
    return runs.map((run) => new Racer(deck, run));
  });
  const queue = rooms.values();
  const dealt: Promise<void>[] = [];
  const usher = async () => {
    for (const room of queue)
      await new Promise<void>((seated) => {
        const seats = TARGETS[target](url, room[0].deck, room, seated);
        dealt.push(seats.then((seats) => introduce(room, seats)));
      });
  };
  await Promise.all(Array.from({ length: ROOMS_SEATED_AT_ONCE }, usher));
  await Promise.all(dealt);
  return rooms.flat();
}

function introduce(room: Racer[], seats: Racer["seat"][]): void {
  room.forEach((racer, index) => {
    racer.seat = seats[index];
    racer.rivals = target === "echo" ? [] : room.filter((rival) => rival !== racer);
  });
}

async function everythingArrives(racers: Racer[]): Promise<void> {
  const deadline = performance.now() + PATIENCE_MS;
  while (racers.some((racer) => racer.waiting)) {
    if (performance.now() > deadline) throw new Error("Some moves or standings never arrived.");
    await sleep(10);
  }
}

const movesBy = ({ times_ms }: Recording, ms: number) => times_ms.filter((at) => at < ms).length;

/** A short window must sample whole games, so each racer joins its own at another point. */
async function fastForward(racers: Racer[]): Promise<number[]> {
  const starts = racers.map(({ recording: { times_ms } }, index) => {
    const latest = (times_ms.at(-1) as number) - (HOLD_MS + windowMs) * modes.length;
    return ((index * 0.618034) % 1) * latest;
  });
  for (const [index, racer] of racers.entries()) {
    const end = movesBy(racer.recording, starts[index]);
    while (racer.sent < end) racer.send(Math.min(racer.sent + MOVES_PER_FRAME, end), null, 0);
    if (index % 200 === 199) await everythingArrives(racers);
  }
  await everythingArrives(racers);
  return starts;
}

async function race(racers: Racer[], starts: number[], mode: string): Promise<object> {
  const [opens, closes] = [runUpMs(mode), runUpMs(mode) + windowMs];
  const schedule = racers.flatMap((racer, index) => {
    const end = movesBy(racer.recording, starts[index] + closes);
    const frames = framesOf(racer.deck, racer.recording, [racer.sent, end], mode === "held");
    return frames.map((frame) => ({ ...frame, racer, at: frame.at - starts[index] }));
  });
  schedule.sort((a, b) => a.at - b.at);

  const began = performance.now();
  let [moves, frames] = [0, 0];
  const pinging = setInterval(() => {
    if (mode === "held") frames += racers.filter((racer) => racer.pingIfQuiet()).length;
  }, 20);
  const play = async (from: number, to: number) => {
    for (const { racer, at, end, cards } of schedule.filter(({ at }) => from <= at && at < to)) {
      const early = began + at - performance.now();
      if (early > 0) await sleep(early);
      moves += end - racer.sent;
      frames++;
      racer.send(end, cards, Math.min(began + at, performance.now()));
    }
  };
  await play(-Infinity, opens);
  [moves, frames] = [0, 0];
  Object.assign(timings, { ack: [], standings: [] });
  console.log("begin");
  await play(opens, closes);
  clearInterval(pinging);
  await everythingArrives(racers);
  return { moves, frames, ...timings };
}

const racers = await seatEveryone();
let starts = await fastForward(racers);
for (const mode of modes) {
  console.log(JSON.stringify(await race(racers, starts, mode)));
  starts = starts.map((start) => start + runUpMs(mode) + windowMs);
}
process.stdin.resume().on("end", () => process.exit()); // The sockets stay until they are weighed.
