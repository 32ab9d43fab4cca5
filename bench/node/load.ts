// Replays recorded games in rooms of four, on a schedule that never waits for the server.
// Usage: load.js TARGET URL GAMES RACERS SECONDS
// It prints one line when the measured window opens, and a line of JSON when it closes.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { newBests, Racer, type Recording, timings } from "./racer";
import { TARGETS } from "./targets";

const ROOMS_SEATED_AT_ONCE = 16;
const MOVES_PER_FRAME = 64;
const PATIENCE_MS = 30_000;
const WARM_UP_MS = 500;

const [target, url, gamesFile, racerCount, seconds] = process.argv.slice(2);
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

/** Moves each racer to a different point of its game, so that a short window samples all stages. */
async function fastForward(racers: Racer[]): Promise<number[]> {
  const starts = racers.map(({ recording: { times_ms } }, index) => {
    const latest = (times_ms.at(-1) as number) - WARM_UP_MS - windowMs;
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

async function race(racers: Racer[], starts: number[]): Promise<object> {
  const schedule = racers.flatMap((racer, index) => {
    const { deck, recording, sent } = racer;
    const moves = newBests(deck, recording).map((cards, seq) => {
      return { racer, cards, end: seq + 1, at: recording.times_ms[seq] - starts[index] };
    });
    return moves.slice(sent, movesBy(recording, starts[index] + WARM_UP_MS + windowMs));
  });
  schedule.sort((a, b) => a.at - b.at);
  const warmUp = schedule.filter(({ at }) => at < WARM_UP_MS);
  const measured = schedule.slice(warmUp.length);

  const began = performance.now();
  const play = async (moves: typeof schedule) => {
    for (const { racer, at, end, cards } of moves) {
      const early = began + at - performance.now();
      if (early > 0) await sleep(early);
      racer.send(end, cards, Math.min(began + at, performance.now()));
    }
  };
  await play(warmUp);
  Object.assign(timings, { ack: [], standings: [] });
  console.log("begin");
  await play(measured);
  await everythingArrives(racers);
  return { moves: measured.length, ...timings };
}

const racers = await seatEveryone();
console.log(JSON.stringify(await race(racers, await fastForward(racers))));
// The sockets stay open until the caller has measured the server's memory and closed our input.
process.stdin.resume().on("end", () => process.exit());
