import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useEffect } from "preact/hooks";
import { playSound } from "../browser/sound";
import type { Seated } from "../net/seated";
import { useNow } from "../widgets/time";

const WARNING_MS = 20_000;

/** Warns a racer who has not moved that their run is about to end as "didn't start". */
export function FirstMove({ connection }: Seated) {
  const clock = connection.clock.value;
  const now = useNow(connection.socket, 250);
  const by = clock?.first_move_by;
  const left = by && by <= (clock.ends_at ?? 0) ? by - now : 0;
  const warned = left > 0 && left <= WARNING_MS && !connection.isPending("here");
  useEffect(() => {
    if (warned) playSound("lastMinute");
  }, [warned]);
  if (!warned) return null;
  const seconds = Math.ceil(left / 1000);
  return (
    <p class="callout urgent">
      <span>
        <Trans comment="A screen reader skips the tagged part.">
          Make a move<span aria-hidden="true"> within {seconds}&nbsp;s</span>, or you sit this round
          out.
        </Trans>
      </span>
      <button type="button" class="button small" onClick={() => connection.showUp()}>
        {t`I'm here`}
      </button>
    </p>
  );
}
