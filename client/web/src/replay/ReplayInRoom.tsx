import { t } from "@lingui/core/macro";
import { useEffect, useMemo } from "preact/hooks";
import { Loading } from "../ui/Notice";
import { ReplayStage } from "./ReplayStage";
import { SealedNote } from "./Sealed";
import { Timeline } from "./timeline";
import { useReplay } from "./useReplay";
import { Viewing } from "./viewing";

/** A replay that plays by itself, for a spectator who stays in the room for the next round. */
export function ReplayInRoom({ id }: { id: string }) {
  const { answer, refusal } = useReplay(id);
  if (answer instanceof Timeline) return <Playing timeline={answer} />;
  if (answer) return <SealedNote record={answer} />;
  return refusal ? (
    <p class="notice">{refusal.message}</p>
  ) : (
    <Loading text={t`Fetching the replay…`} />
  );
}

function Playing({ timeline }: { timeline: Timeline }) {
  const viewing = useMemo(() => new Viewing(timeline), [timeline]);
  useEffect(() => viewing.playBriskly(), [viewing]);
  return <ReplayStage viewing={viewing} />;
}
