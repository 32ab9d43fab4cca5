// The page's address as a signal. Links within the site change it without a reload.
import { effect, signal } from "@preact/signals";
import { preferences } from "./preferences";

// Streamer mode hides a room's address. The history entry holds the real path, so a reload finds
// it.
const current = (): string => history.state?.path ?? location.pathname + location.search;
const holdsCode = (path: string): boolean => /^\/(r|screen)\//.test(path);
const shown = (to: string): string => (preferences.streamer.value && holdsCode(to) ? "/" : to);

/** The path and the query. */
export const address = signal(current());

export function navigate(to: string, { replace = false } = {}): void {
  history[replace ? "replaceState" : "pushState"]({ path: to }, "", shown(to));
  address.value = to;
  scrollTo(0, 0);
}

effect(() => {
  const path = address.value;
  if (holdsCode(path)) history.replaceState({ path }, "", shown(path));
});

addEventListener("popstate", () => {
  address.value = current();
});

addEventListener("click", (event) => {
  const link = (event.target as Element).closest("a");
  const modified = event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
  if (!link || modified || event.defaultPrevented || link.origin !== location.origin) return;
  if (link.target || link.hash || link.hasAttribute("download")) return;
  event.preventDefault();
  navigate(link.pathname + link.search);
});
