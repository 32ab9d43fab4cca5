import { useEffect, useMemo, useState } from "preact/hooks";
import { useAnswer } from "../net/useAnswer";
import { Loading } from "../ui/Notice";
import { loadTimeline, Sealed } from "./load";
import { ReplayStage } from "./ReplayStage";
import { SealedNote } from "./Sealed";
import { Viewing } from "./viewing";

/** A replay that plays by itself, for a spectator who stays in the room for the next round. */
export function ReplayInRoom({ id }: { id: string }) {
  const [tries, setTries] = useState(0);
  const { answer: timeline, refusal } = useAnswer(() => loadTimeline(id), [id, tries]);
  const viewing = useMemo(() => timeline && new Viewing(timeline), [timeline]);
  useEffect(() => viewing?.playBriskly(), [viewing]);
  if (viewing) return <ReplayStage viewing={viewing} />;
  if (refusal instanceof Sealed) return <SealedNote record={refusal.record} />;
  if (!refusal) return <Loading text="Fetching the replay…" />;
  return (
    <div class="notice">
      <p>{refusal.message}</p>

      <button type="button" class="button" onClick={() => setTries(tries + 1)}>
        Try again
      </button>
    </div>
  );
}
