import { t } from "@lingui/core/macro";
import { useEffect, useMemo } from "preact/hooks";
import { ReplayStage } from "../../parts/replay/ReplayStage";
import { SealedNote } from "../../parts/replay/Sealed";
import { Timeline } from "../../parts/replay/timeline";
import { useReplay } from "../../parts/replay/useReplay";
import { Viewing } from "../../parts/replay/viewing";
import { Loading } from "../../widgets/Notice";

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
