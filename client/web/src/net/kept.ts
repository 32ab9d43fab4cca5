// What the server has yet to take is kept in the browser, where it outlasts the tab.
import { readShared, sharedKeys, writeShared } from "./tabs";

const PREFIX = "canfield.kept.";
/** As long as a room lasts without a visitor. */
const LIFETIME_MS = 24 * 3600 * 1000;

function read<T>(key: string): T | null {
  const entry = JSON.parse(readShared(key) ?? "null");
  if (entry?.until > Date.now()) return entry.value;
  writeShared(key, null);
  return null;
}

export class Kept<T> {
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
