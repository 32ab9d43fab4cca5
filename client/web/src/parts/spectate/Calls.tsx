import { t } from "@lingui/core/macro";
import { useEffect, useMemo, useState } from "preact/hooks";
import { clockTime } from "../../language/format";
import type { RoomConnection } from "../../net/room";
import { Mark, type Marked } from "../standings/Mark";
import { beginStory, type Call, CLOSING_MS, commentate } from "./commentary";

const KEPT = 3;

export interface DatedCall extends Call {
  id: number;
  /** The time since the deal. */
  ms: number;
  racer?: Marked;
}

/** The latest calls of the running round, newest first. */
export function useCalls({ room, standings, clock, socket }: RoomConnection): DatedCall[] {
  const racing = room.value?.phase === "racing";
  const told = useMemo(
    () => ({ story: beginStory(standings.peek()), calls: [] as DatedCall[], made: 0 }),
    [room.value?.round, racing],
  );
  const [, redraw] = useState<DatedCall>();
  const { starts_at = 0, ends_at } = clock.value ?? {};

  function speak(): void {
    const now = socket.now();
    const closing = !!ends_at && ends_at - now <= CLOSING_MS;
    const { story, calls } = commentate(told.story, standings.peek(), closing);
    const dated = calls.map((call) => ({
      ...call,
      id: ++told.made,
      ms: now - starts_at,
      racer: story.standings.find(({ player }) => player === call.player),
    }));
    told.story = story;
    told.calls = [...dated, ...told.calls].slice(0, KEPT);
    redraw(told.calls[0]);
  }

  useEffect(() => {
    if (!racing) return;
    speak();
    // The last stretch can begin while no count changes.
    const wait = ends_at ? ends_at - CLOSING_MS - socket.now() : 0;
    const timer = wait > 0 ? setTimeout(speak, wait + 100) : undefined;
    return () => clearTimeout(timer);
  }, [standings.value, ends_at, racing]);
  return told.calls;
}

/** The commentary. `note` explains the view, and is shown until the first call. */
export function Calls({ calls, note }: { calls: readonly DatedCall[]; note: string }) {
  return (
    <ol class="calls plain-list on-felt figures" aria-label={t`Commentary`}>
      {calls.map(({ id, ms, racer, text }) => (
        <li key={id}>
          <time>{clockTime(ms)}</time>
          <Mark mark={racer?.mark} emoji={racer?.emoji} />
          <span>{text}</span>
        </li>
      ))}
      {!calls.length && <li>{note}</li>}
    </ol>
  );
}
