// The rules for replacing a lost socket. The benchmark's racers follow them too, so this module
// uses nothing from the browser.
//
// Throughout, `failures` counts the attempts that have failed since a socket last worked.

/** A socket whose ping goes unanswered for this long is dead. */
export const PONG_MS = 2500;
/** The address that is asked whether the server is back. */
export const PROBE_PATH = "/healthz";
/** How long a probe is awaited when the link works. Asking again would only slow a busy server. */
export const PROBE_MS = 12_000;
/** How long a probe is awaited when the link may be dead, and how long a socket is then tried. */
const SILENT_PROBE_MS = 2000;
const SILENT_ATTEMPT_MS = 7500;

/** How long an attempt may take to bring the first message. A busy server gets more time. */
export const attemptMs = (failures: number): number =>
  failures === 0 ? 3000 : Math.min(5000 * (failures + 1), 30_000);

/** The pause before an attempt. `chance`, from 0 to 1, spreads out a crowd that lost one server. */
function pauseMs(failures: number, chance: number): number {
  if (failures === 0) return chance * 500;
  return (1 + chance) * Math.min(250 * 2 ** (failures - 1), 1250);
}

/** The time from the start of one probe to the start of the next. */
const betweenProbesMs = (probes: number, chance: number): number =>
  (1 + chance) * Math.min(400 + 50 * probes, 1000);

/**
 * A proxy answers 5xx while the server is down. The server's own 503 is JSON and means that its
 * storage is away, which it will also say on a socket.
 */
export const isServersAnswer = (status: number, contentType: string | null): boolean =>
  status < 500 || contentType === "application/json";

export interface Surroundings {
  /** Requests `PROBE_PATH` and applies `isServersAnswer`. It may be left unanswered. */
  probe(): Promise<boolean>;
  sleep(ms: number): Promise<unknown>;
  random(): number;
  /** Whether the socket is no longer wanted. */
  cancelled(): boolean;
}

export interface Handshake {
  /** How long it may take to bring the first message. */
  ms: number;
  /** The count of failures to carry on from. */
  failures: number;
}

/**
 * Resolves when the next attempt should be made, or once it has been cancelled.
 *
 * Browsers delay each websocket handshake by more for every one that failed, up to a minute. So
 * after the first attempt, a server that is down is asked over HTTP until it answers.
 *
 * A link that drops everything is tried with sockets instead. Chromium would queue each probe
 * behind the first one's connection, which the system retries only about once a minute.
 */
export async function untilNextAttempt(failures: number, world: Surroundings): Promise<Handshake> {
  await world.sleep(pauseMs(failures, world.random()));
  for (let probes = 0; failures > 0 && !world.cancelled(); probes++) {
    // A refused connection, an error page and an earlier answer all show that the link works.
    const linkWorks = probes > 0 || failures > 1;
    const interval = world.sleep(betweenProbesMs(probes, world.random()));
    const silence = world.sleep(linkWorks ? PROBE_MS : SILENT_PROBE_MS).then(() => "silent");
    const answered = await Promise.race([silence, world.probe()]);
    if (answered === "silent") return { ms: SILENT_ATTEMPT_MS, failures: 0 };
    if (answered) break;
    await interval;
  }
  return { ms: attemptMs(failures), failures };
}

/** The silence before a ping. Racers must notice a dead link at once. Spectators can be many. */
export const QUIET_MS = { seat: 1500, watch: 5000 };
