// Notices that the server has another build of the client than the one that this page runs.
import { signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";

export const upgraded = signal(false);
/** How many components are holding back the notice of an upgrade. */
export const undisturbed = signal(0);

/** A build is identified by its script and style sheet, whose names hash all that they load. */
function buildOf(page: Document): string {
  const script = page.querySelector("script[type=module]")?.getAttribute("src");
  const styles = page.querySelector("link[rel=stylesheet]")?.getAttribute("href");
  return script?.startsWith("/static/") ? `${script} ${styles}` : "";
}

const running = buildOf(document);

/** Resolves to whether the server answered. A proxy's error page says nothing about the build. */
export async function checkForUpgrade(): Promise<boolean> {
  const page = await fetch("/")
    .then((response) => response.text())
    .catch(() => "");
  const served = buildOf(new DOMParser().parseFromString(page, "text/html"));
  if (served) upgraded.value = served !== running;
  return !!served;
}

// A page with no socket never reconnects, so it checks when it comes back into view.
document.addEventListener("visibilitychange", () => document.hidden || checkForUpgrade());

/** Holds back the notice of an upgrade for as long as the component is shown. */
export function useUndisturbed(): void {
  useLayoutEffect(() => {
    undisturbed.value += 1;
    return () => {
      undisturbed.value -= 1;
    };
  }, []);
}

/** Reloads after an upgrade without asking. It suits an unattended page with no state to lose. */
export function useReloadOnUpgrade(): void {
  useUndisturbed();
  useLayoutEffect(() => upgraded.subscribe((now) => now && location.reload()), []);
}
