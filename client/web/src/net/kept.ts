// What the server has yet to take is kept in the browser, where it outlasts the tab.

const PREFIX = "canfield.kept.";
/** As long as a room lasts without a visitor. */
const LIFETIME_MS = 24 * 3600 * 1000;

/** A browser that blocks storage throws on any use of it. Things then last as long as the page. */
function withStorage<T>(use: (storage: Storage) => T): T | null {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

function read<T>(key: string): T | null {
  return withStorage((storage) => {
    const entry = JSON.parse(storage.getItem(key) ?? "null");
    if (entry?.until > Date.now()) return entry.value;
    storage.removeItem(key);
    return null;
  });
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
    withStorage((storage) =>
      value === null
        ? storage.removeItem(this.key)
        : storage.setItem(this.key, JSON.stringify({ value, until: Date.now() + LIFETIME_MS })),
    );
  }
}

// Reading an entry removes it if it has expired.
for (const key of withStorage(Object.keys) ?? []) if (key.startsWith(PREFIX)) read(key);
