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
