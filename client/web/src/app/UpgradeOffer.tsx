import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useState } from "preact/hooks";
import { undisturbed, upgraded } from "../browser/upgrade";
import { IconButton } from "../widgets/Icon";

/**
 * Offers a reload. If the player puts it off, the new version comes with the next page that they
 * open.
 */
export function UpgradeOffer() {
  const [putOff, setPutOff] = useState(false);
  return (
    <div aria-live="polite">
      {upgraded.value && !undisturbed.value && !putOff && (
        <aside class="upgrade on-felt" aria-label={t`New version`}>
          <p>
            <Trans>
              <b>A new version is ready.</b> Your seat and your games are kept.
            </Trans>
          </p>
          <button type="button" class="button gold" onClick={() => location.reload()}>
            {t`Reload`}
          </button>
          <IconButton icon="close" label={t`Later`} onClick={() => setPutOff(true)} />
        </aside>
      )}
    </div>
  );
}
