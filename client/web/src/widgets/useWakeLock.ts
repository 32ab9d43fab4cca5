import { useEffect } from "preact/hooks";

interface Lock {
  released: boolean;
  release(): Promise<void>;
}

/** The oldest supported browsers lack this, and no browser has it on a page without HTTPS. */
interface WakeLock {
  request(type: "screen"): Promise<Lock>;
}

/** A browser takes the lock away when the page is hidden, and Safari first grants it after a tap. */
const CHANCES = ["visibilitychange", "pointerup", "click", "keydown"];

/** Asks the browser to keep the screen on for as long as the component is shown. */
export function useWakeLock(): void {
  useEffect(() => {
    const { wakeLock } = navigator as { wakeLock?: WakeLock };
    if (!wakeLock) return;
    let lock: Lock | null = null;
    let asking: Promise<void> | null = null;
    function ask(): void {
      if (asking || document.hidden || (lock && !lock.released)) return;
      // A browser may refuse, as when its battery is low. The screen then dims as it always would.
      asking = (wakeLock as WakeLock)
        .request("screen")
        .catch(() => null)
        .then((granted) => {
          lock = granted;
          asking = null;
        });
    }
    ask();
    for (const chance of CHANCES) document.addEventListener(chance, ask, true);
    return () => {
      for (const chance of CHANCES) document.removeEventListener(chance, ask, true);
      Promise.resolve(asking).then(() => lock?.release());
    };
  }, []);
}
