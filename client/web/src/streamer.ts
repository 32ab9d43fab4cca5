import { signal } from "@preact/signals";

const KEY = "canfield.streamer";

/** Keeps invitations off the screen and out of the address bar. */
export const streamer = signal(false);

try {
  streamer.value = localStorage.getItem(KEY) === "true";
  streamer.subscribe((on) => localStorage.setItem(KEY, String(on)));
} catch {
  // With storage blocked, the switch lasts for the visit.
}
