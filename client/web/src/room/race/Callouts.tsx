// What a racer is told about the race. A screen reader hears only these, never the standings.

import { useEffect, useRef, useState } from "preact/hooks";
import { playSound, type Sound } from "../../sound";
import { ordinal } from "../../ui/format";
import { fullName } from "../../ui/namesakes";
import { useNow } from "../../ui/useNow";
import { LAST_MINUTE_MS } from "../clock";
import type { Seated } from "../seated";
import { overtaker } from "./places";

const SHOWN_MS = 3500;
/** Places swap all the time in a close race. */
const BETWEEN_OVERTAKES_MS = 12_000;

export function Callouts({ connection, room, playing }: Seated & { playing: boolean }) {
  const now = useNow(connection.socket, 250);
  const clock = connection.clock.value;
  const standings = connection.standings.value;
  const [news, setNews] = useState({ text: "", at: 0 });
  function tell(text: string, sound: Sound): void {
    if (!playing) return;
    setNews({ text, at: now });
    playSound(sound);
  }

  const last = useRef({ standings, overtakenAt: 0 });
  useEffect(() => {
    const rival = overtaker(last.current.standings, standings, room.you);
    last.current.standings = standings;
    if (!rival || now - last.current.overtakenAt < BETWEEN_OVERTAKES_MS) return;
    last.current.overtakenAt = now;
    tell(
      `${fullName(rival)} passed you. You are ${ordinal(connection.standing.peek()?.rank ?? 0)}.`,
      "overtaken",
    );
  }, [standings]);

  const left = (clock?.ends_at ?? Number.POSITIVE_INFINITY) - now;
  const length = (clock?.ends_at ?? 0) - (clock?.starts_at ?? 0);
  const lastMinute =
    playing && clock?.reason === "limit" && left <= LAST_MINUTE_MS && length > LAST_MINUTE_MS;
  useEffect(() => {
    if (lastMinute) tell("Last minute!", "lastMinute");
  }, [lastMinute]);

  useEffect(() => {
    const winner =
      standings.find((one) => one.state === "won" && one.kind === "person" && !one.program) ??
      standings[0];
    if (clock?.reason === "win")
      tell(
        `${winner && fullName(winner)} has all 52. The round closes in ${Math.round(left / 1000)} seconds.`,
        "lastMinute",
      );
    if (clock?.reason === "idle" && playing) playSound("lastMinute");
  }, [clock?.reason]);

  return (
    <>
      {playing && clock?.reason === "idle" && (
        <p class="callout urgent">
          <span>
            Still there? Make a move, or the round closes
            <span aria-hidden="true"> in {Math.max(0, Math.ceil(left / 1000))} s</span>.
          </span>
        </p>
      )}
      {playing && now - news.at < SHOWN_MS && <p class="callout">{news.text}</p>}
    </>
  );
}
