import { player, request } from "./api";

const EVERY_MS = 30_000;

/** The server pushes nothing to a player who has just asked it something, so an open page asks. */
export function showLooking(): void {
  setInterval(() => {
    if (player.value && !document.hidden && window.Notification?.permission === "granted") {
      request("GET", "/api/session").catch(() => {});
    }
  }, EVERY_MS);
}
