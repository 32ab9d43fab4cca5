import { useEffect } from "preact/hooks";

/** The oldest supported browsers lack this, and no browser has it on a page without HTTPS. */
interface WakeLock {
  request(type: "screen"): Promise<{ release(): Promise<void> }>;
}

/** Asks the browser to keep the screen on for as long as the component is shown. */
export function useWakeLock(): void {
  useEffect(() => {
    const { wakeLock } = navigator as { wakeLock?: WakeLock };
    // A browser may refuse, as when its battery is low. The screen then dims as it always would.
    const ask = () => wakeLock?.request("screen").catch(() => null);
    let lock = ask();
    const release = () => lock?.then((held) => held?.release());
    // The browser takes the lock away whenever the page is hidden.
    function renew(): void {
      release();
      if (!document.hidden) lock = ask();
    }
    document.addEventListener("visibilitychange", renew);
    return () => {
      document.removeEventListener("visibilitychange", renew);
      release();
    };
  }, []);
}
