import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { request } from "../net/api";
import { player, settleIn } from "../net/session";
import { readShared, writeShared } from "../net/tabs";
import { useAnswer } from "../net/useAnswer";
import { Failure } from "../ui/Failure";
import { IconButton } from "../ui/Icon";
import type { DeviceList } from "../wire";
import { NewKey, useDraftKey } from "./NewKey";
import "./profile.css";

/** Holds the id of the player to whom this browser has offered a key. */
const OFFERED = "canfield.keyOffered";

/** For a screen with the player's own result: the first time, it offers them a recovery key. */
export function RecoveryOffer() {
  const id = player.value?.id ?? "";
  const [closed, setClosed] = useState(false);
  useLayoutEffect(settleIn, []);
  const { answer: due } = useAnswer(() => isDue(id), [id]);
  return due && !closed ? <Offer id={id} onClose={() => setClosed(true)} /> : null;
}

async function isDue(id: string): Promise<boolean> {
  const offeredTo = readShared(OFFERED);
  // A browser that blocks storage couldn't remember the offer, and would make it every time.
  if (offeredTo === undefined || offeredTo === id) return false;
  const { has_recovery_key } = await request<DeviceList>("GET", "/players/me/devices");
  if (has_recovery_key) writeShared(OFFERED, id);
  return !has_recovery_key;
}

function Offer({ id, onClose }: { id: string; onClose: () => void }) {
  const { key, making } = useDraftKey();
  const element = useRef<HTMLElement>(null);
  // The offer is spent only once it has been on screen. If the next round takes the key away
  // before it is saved, the offer is made again afterwards.
  useEffect(() => {
    if (key) return writeShared(OFFERED, null);
    const observer = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && writeShared(OFFERED, id),
      { threshold: 0.5 },
    );
    observer.observe(element.current as HTMLElement);
    return () => observer.disconnect();
  }, [key]);
  function close(): void {
    writeShared(OFFERED, id);
    onClose();
  }
  return (
    <aside ref={element} class="panel key-offer" aria-label={t`Keep your results`}>
      <p class="small">
        <Trans>
          <b>Keep your results.</b> A recovery key brings them back if this browser forgets you or
          the site's address changes.
        </Trans>
      </p>
      <IconButton icon="close" label={t`No thanks`} onClick={close} />
      <button type="button" class="button small" aria-disabled={making.busy} onClick={making.run}>
        {t`Make a recovery key`}
      </button>
      <Failure of={making} />
      {key && <NewKey secret={key} replaces={false} onClose={close} />}
    </aside>
  );
}
