import { useState } from "preact/hooks";
import { undisturbed, upgraded } from "../upgrade";
import { IconButton } from "./Icon";
import "./upgrade.css";

/**
 * Offers a reload. If the player puts it off, the new version comes with the next page that they
 * open.
 */
export function UpgradeOffer() {
  const [putOff, setPutOff] = useState(false);
  return (
    <div aria-live="polite">
      {upgraded.value && !undisturbed.value && !putOff && (
        <aside class="upgrade on-felt" aria-label="New version">
          <p>
            <b>A new version is ready.</b> Your seat and your games are kept.
          </p>
          <button type="button" class="button gold" onClick={() => location.reload()}>
            Reload
          </button>
          <IconButton icon="close" label="Later" onClick={() => setPutOff(true)} />
        </aside>
      )}
    </div>
  );
}
