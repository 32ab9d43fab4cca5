import { useEffect, useRef, useState } from "preact/hooks";
import { playSound } from "../browser/sound";
import type { Seated } from "../net/seated";
import { type PlaceChange, placeChange } from "../parts/standings/places";
import { SHOWN_MS } from "./Callouts";

/** Places swap all the time in a close race, so each kind of change is told only so often. */
const QUIET_MS = { lead: 5000, passing: 12_000, overtaken: 12_000 };

/** Tells a racer that they have taken the lead, passed someone or been passed. */
export function PlaceNews({ connection, room }: Seated) {
  const standings = connection.standings.value;
  const before = useRef(standings);
  const toldAt = useRef<Partial<Record<PlaceChange["kind"], number>>>({});
  const [news, setNews] = useState<PlaceChange | null>(null);

  useEffect(() => {
    const change = placeChange(before.current, standings, room.you);
    before.current = standings;
    if (!change) return;
    const { kind } = change;
    const now = connection.socket.now();
    if (now - (toldAt.current[kind] ?? 0) < QUIET_MS[kind]) {
      // A note that the race has just overturned must not stay up.
      return setNews((shown) => (shown?.kind === kind ? shown : null));
    }
    toldAt.current[kind] = now;
    setNews(change);
    playSound(kind);
  }, [standings]);

  useEffect(() => {
    const timer = setTimeout(setNews, SHOWN_MS, null);
    return () => clearTimeout(timer);
  }, [news]);

  return (
    news && (
      <p key={news.text()} class={news.kind === "overtaken" ? "callout" : "callout good"}>
        {news.text()}
      </p>
    )
  );
}
