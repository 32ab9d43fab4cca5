import { signal } from "@preact/signals";
import urls from "court-pictures";
import type { Card } from "../engine/cards";

/** Court cards show a large suit until their pictures have arrived. */
export const courtPictures = signal<Record<Card, string>>({});

let requested = false;

/** A table calls this once it can be played. A lobby may call it sooner. */
export function loadCourtPictures(): void {
  if (requested) return;
  requested = true;
  for (const [card, url] of Object.entries(urls)) {
    const image = new Image();
    image.onload = () => {
      courtPictures.value = { ...courtPictures.peek(), [card]: url };
    };
    image.src = url;
  }
}
