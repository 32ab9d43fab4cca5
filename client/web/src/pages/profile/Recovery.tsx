import { t } from "@lingui/core/macro";
import { isWide } from "../../browser/media";
import { sentences } from "../../language/format";
import { NewKey, useDraftKey } from "../../parts/player/RecoveryKey";
import { Failure } from "../../widgets/action";
import { Fold } from "../../widgets/Fold";
import type { DeviceList } from "../../wire";

/** A new key replaces the old one only when the player says that they have saved it. */
export function Recovery({ list, onChange }: { list: DeviceList; onChange: () => void }) {
  const { has_recovery_key: exists, has_draft_key: drafted } = list;
  const { key, making, forget } = useDraftKey();
  function close(): void {
    forget();
    onChange();
  }
  const state = (
    <span class={exists ? "tag good" : "tag brass"}>
      {exists
        ? t({ message: "made", comment: "A recovery key has been made." })
        : t({ message: "none yet", comment: "No recovery key has been made." })}
    </span>
  );
  return (
    <Fold title={t`Recovery key`} tag={state} open={drafted || isWide.value}>
      <p class="muted small">
        {t`It brings you back if this browser's data is cleared, or the site's address changes.`}
      </p>
      {drafted && !key && (
        <p class="caution small">
          {sentences(
            t`You began a new key and didn't confirm it.`,
            exists ? t`Your old key still works.` : t`Unless you saved it, make another.`,
          )}
        </p>
      )}
      <Failure of={making} />
      <button type="button" class="button" aria-disabled={making.busy} onClick={making.run}>
        {exists ? t`Replace the key` : t`Make a recovery key`}
      </button>
      {key && <NewKey secret={key} replaces={exists} onClose={close} />}
    </Fold>
  );
}
