import { type Signal, signal } from "@preact/signals";
import urls from "court-pictures";
import { checkForUpgrade } from "../../browser/upgrade";
import type { Card } from "../../engine/cards";

const BETWEEN_PICTURES_MS = 250;

const pictures = new Map<Card, Signal<string | null>>();

/** Fetched when first asked for, and null until then. The card shows a large suit meanwhile. */
export function courtPicture(card: Card): Signal<string | null> {
  const known = pictures.get(card);
  if (known) return known;
  const picture = signal<string | null>(null);
  pictures.set(card, picture);
  const image = new Image();
  image.onload = () => {
    picture.value = urls[card] ?? null;
  };
  image.onerror = () => {
    pictures.delete(card);
    checkForUpgrade(); // An upgraded server may no longer have this file.
  };
  image.src = urls[card] ?? "";
  return picture;
}

/** Fetches the rest before they are turned up, spaced out so that no input waits behind them. */
export function fetchCourtPictures(): () => void {
  const timers = Object.keys(urls).map((card, i) =>
    setTimeout(courtPicture, (i + 2) * BETWEEN_PICTURES_MS, card),
  );
  return () => timers.forEach(clearTimeout);
}
