// The rules for replacing a lost socket. The benchmark's racers follow them too, so this module
// uses nothing from the browser.
//
// Throughout, `failures` counts the attempts that have failed since a socket last worked.

/** A socket whose ping goes unanswered for this long is dead. */
export const PONG_MS = 2500;
/** The address that is asked whether the server is back, and how long its answer is awaited. */
export const PROBE_PATH = "/healthz";
export const PROBE_MS = 2500;

/** How long an attempt may take to bring the first message. A busy server gets more time. */
export const attemptMs = (failures: number): number => Math.min(3000 * 2 ** failures, 24_000);

/** The pause before an attempt. `chance`, from 0 to 1, spreads out a crowd that lost one server. */
export function pauseMs(failures: number, chance: number): number {
  if (failures === 0) return chance * 500;
  return (1 + chance) * Math.min(250 * 2 ** (failures - 1), 1250);
}

/** The time from the start of one probe to the start of the next. */
export const betweenProbesMs = (probes: number, chance: number): number =>
  (1 + chance) * Math.min(400 + 50 * probes, 1000);

/**
 * A proxy answers 5xx while the server is down. The server's own 503 is JSON and means that its
 * storage is away, which it will also say on a socket.
 */
export const isServersAnswer = (status: number, contentType: string | null): boolean =>
  status < 500 || contentType === "application/json";

export interface Surroundings {
  /** Requests `PROBE_PATH` and applies `isServersAnswer`. It gives false after `PROBE_MS`. */
  probe(): Promise<boolean>;
  sleep(ms: number): Promise<unknown>;
  random(): number;
  /** Whether the socket is no longer wanted. */
  cancelled(): boolean;
}

/**
 * Resolves when the next attempt should be made, or once it has been cancelled.
 *
 * Browsers delay each websocket handshake by more for every one that failed, up to a minute. So
 * only the first attempt is made blindly, and the others wait until the server answers over HTTP.
 */
export async function untilNextAttempt(failures: number, world: Surroundings): Promise<void> {
  await world.sleep(pauseMs(failures, world.random()));
  if (failures === 0) return;
  for (let probes = 0; !world.cancelled(); probes++) {
    const interval = world.sleep(betweenProbesMs(probes, world.random()));
    if (await world.probe()) return;
    await interval;
  }
}
