import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import type { Seated } from "../net/seated";
import { Ask } from "../widgets/Ask";

/** The host's way to stop a round that has gone on long enough. */
export function EndRoundButton({ connection, room, onEnding }: Seated & { onEnding?: () => void }) {
  const [asking, setAsking] = useState(false);
  if (room.phase !== "racing") return null;
  const ending = connection.clock.value?.reason === "host";
  async function end(): Promise<void> {
    if (await connection.send({ type: "end_round" })) onEnding?.();
  }
  return (
    <>
      <button type="button" class="button" disabled={ending} onClick={() => setAsking(true)}>
        {t`End the round`}
      </button>
      {asking && (
        <Ask title={t`End the round?`} yes={t`End it`} onYes={end} onClose={() => setAsking(false)}>
          {t`Racers get 10 seconds' warning, and everybody keeps their score.`}
        </Ask>
      )}
    </>
  );
}
