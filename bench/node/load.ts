// Replays recorded games in rooms of four, on a schedule that never waits for the server.
// Usage: load.js TARGET URL GAMES RACERS SECONDS MODE...
// A mode is "single", one frame a move, or "held", as the web client sends: pings included.
// It prints a line as each mode begins, and a line of JSON as it ends.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { framesOf, Racer, type Recording, timings } from "./racer";
import { TARGETS } from "./targets";

const ROOMS_SEATED_AT_ONCE = 16;
const MOVES_PER_FRAME = 64;
const PATIENCE_MS = 30_000;

const [target, url, gamesFile, racerCount, seconds, ...modes] = process.argv.slice(2);
const games: { deck: string[]; runs: Recording[] }[] = JSON.parse(readFileSync(gamesFile, "utf8"));
const windowMs = Number(seconds) * 1000;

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
    const latest = (times_ms.at(-1) as number) - windowMs * modes.length;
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
  const before = racers.reduce((sum, racer) => sum + racer.sent, 0);
  const schedule = racers.flatMap((racer, index) => {
    const end = movesBy(racer.recording, starts[index] + windowMs);
    const frames = framesOf(racer.deck, racer.recording, [racer.sent, end], mode === "held");
    return frames.map((frame) => ({ ...frame, racer, at: frame.at - starts[index] }));
  });
  schedule.sort((a, b) => a.at - b.at);
  Object.assign(timings, { ack: [], standings: [] });
  await sleep(300);

  console.log("begin");
  const began = performance.now();
  let pings = 0;
  const pinging = setInterval(() => {
    if (mode === "held") pings += racers.filter((racer) => racer.pingIfQuiet()).length;
  }, 20);
  for (const { racer, at, end, cards } of schedule) {
    const early = began + at - performance.now();
    if (early > 0) await sleep(early);
    racer.send(end, cards, Math.min(began + at, performance.now()));
  }
  clearInterval(pinging);
  await everythingArrives(racers);
  const moves = racers.reduce((sum, racer) => sum + racer.sent, 0) - before;
  return { moves, frames: schedule.length + pings, ...timings };
}

const racers = await seatEveryone();
const starts = await fastForward(racers);
for (const [index, mode] of modes.entries()) {
  const from = starts.map((start) => start + index * windowMs);
  console.log(JSON.stringify(await race(racers, from, mode)));
}
process.stdin.resume().on("end", () => process.exit()); // The sockets stay until they are weighed.
