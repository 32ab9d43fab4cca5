// Notices that the server has another build of the client than the one that this page runs.
import { signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";

export const upgraded = signal(false);
/** How many things on the page must not be disturbed. */
export const undisturbed = signal(0);

/** These names carry a hash that covers everything they go on to load. */
function buildOf(page: Document): string {
  const script = page.querySelector("script[type=module]")?.getAttribute("src");
  const styles = page.querySelector("link[rel=stylesheet]")?.getAttribute("href");
  return script?.startsWith("/static/") ? `${script} ${styles}` : "";
}

const running = buildOf(document);

/** An unreachable server, or a proxy's error page, says nothing about the build. */
export async function checkForUpgrade(): Promise<void> {
  const page = await fetch("/")
    .then((response) => response.text())
    .catch(() => "");
  const served = buildOf(new DOMParser().parseFromString(page, "text/html"));
  if (served) upgraded.value = served !== running;
}

// A page with no socket has no reconnection to go by.
document.addEventListener("visibilitychange", () => document.hidden || checkForUpgrade());

/** Keeps news of an upgrade back for as long as the component is shown. */
export function useUndisturbed(): void {
  useLayoutEffect(() => {
    undisturbed.value += 1;
    return () => {
      undisturbed.value -= 1;
    };
  }, []);
}

/** For a page that nobody tends, and that has nothing to lose. */
export function useReloadOnUpgrade(): void {
  useUndisturbed();
  useLayoutEffect(() => upgraded.subscribe((now) => now && location.reload()), []);
}
