// Small values in localStorage, which this browser's tabs share.
// A browser that blocks storage throws on any use of it. Each tab then keeps to itself.

/** Undefined if storage is blocked, and null if nothing is stored. */
export function readShared(key: string): string | null | undefined {
  try {
    return localStorage.getItem(key);
  } catch {
    return undefined;
  }
}

export function writeShared(key: string, value: string | null): void {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, value);
  } catch {}
}

export function sharedKeys(): string[] {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

/** Calls `react` when another tab changes the key, or may have while this page was asleep. */
export function followShared(key: string, react: () => void): void {
  addEventListener("storage", (event) => (event.key ?? key) === key && react());
  // A page in the back/forward cache gets no storage events.
  addEventListener("pageshow", (event) => event.persisted && react());
}

const PREFIX = "canfield.kept.";
/** As long as a room lasts without a visitor. */
const LIFETIME_MS = 24 * 3600 * 1000;

function read<T>(key: string): T | null {
  const entry = JSON.parse(readShared(key) ?? "null");
  if (entry?.until > Date.now()) return entry.value;
  writeShared(key, null);
  return null;
}

/** A value that outlasts the tab but not the room, such as moves that the server has yet to take. */
export class ExpiringValue<T> {
  private readonly key: string;

  constructor(...name: string[]) {
    this.key = PREFIX + name.join(".");
  }

  read(): T | null {
    return read(this.key);
  }

  /** Null removes it. */
  write(value: T | null): void {
    const until = Date.now() + LIFETIME_MS;
    writeShared(this.key, value === null ? null : JSON.stringify({ value, until }));
  }
}

// Reading an entry removes it if it has expired.
for (const key of sharedKeys()) if (key.startsWith(PREFIX)) read(key);
