import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { preferences } from "../../browser/preferences";
import { readShared, writeShared } from "../../browser/storage";
import { toast } from "../../browser/toast";
import { request } from "../../net/api";
import { asPlayer, noteFirstResult, player } from "../../net/session";
import { useAnswer } from "../../net/useAnswer";
import { Failure, useAction } from "../../widgets/action";
import { CopyButton } from "../../widgets/CopyButton";
import { Dialog } from "../../widgets/Dialog";
import { IconButton } from "../../widgets/Icon";

/** `making` asks the server for a new key, which is then `key` until it is forgotten. */
export function useDraftKey() {
  const [key, setKey] = useState<string | null>(null);
  const making = useAction(async () => {
    setKey((await asPlayer("POST", "/api/players/me/recovery-key/draft")).key);
  });
  return { key, making, forget: () => setKey(null) };
}

export function NewKey(props: { secret: string; replaces: boolean; onClose: () => void }) {
  const { secret, replaces, onClose } = props;
  const confirming = useAction(async () => {
    await asPlayer("POST", "/api/players/me/recovery-key/confirm", { body: { key: secret } });
    if (replaces) toast(t`Your old key no longer works.`);
    onClose();
  });
  return (
    <Dialog title={t`Your recovery key`} onClose={onClose} insistent>
      <p>{t`Save it now: it is shown only once. Anyone who has it can sign in as you.`}</p>
      {preferences.streamer.value ? (
        <p class="empty muted">{t`Hidden in streamer mode. Copying still works.`}</p>
      ) : (
        <p class="secret recovery-key">{secret}</p>
      )}
      <div class="row filled">
        <CopyButton text={secret} label={t`Copy key`} what="Key" />
        <a class="button" href={`data:text/plain,${secret}`} download="canfield-recovery-key.txt">
          {t`Download`}
        </a>
      </div>
      {replaces && (
        <p class="muted small">
          {t`Your old key works until you confirm. Your devices stay signed in.`}
        </p>
      )}
      <Failure of={confirming} />
      <button
        type="button"
        class="button primary"
        aria-disabled={confirming.busy}
        onClick={confirming.run}
      >
        {t`I have saved it`}
      </button>
    </Dialog>
  );
}

/** Holds the latest offer of a key in this browser: a player's id, and " week" for the second. */
const OFFERED = "canfield.keyOffered";

const WEEK = 7;

/**
 * For a screen with the player's own result. It offers a recovery key the first time, and again
 * once there is a week's streak to lose.
 */
export function RecoveryOffer({ streak = 0 }: { streak?: number }) {
  const offer = (player.value?.id ?? "") + (streak >= WEEK ? " week" : "");
  const [closed, setClosed] = useState(false);
  useLayoutEffect(noteFirstResult, []);
  const { answer: due } = useAnswer(() => isDue(offer), [offer]);
  return due && !closed ? <Offer offer={offer} onClose={() => setClosed(true)} /> : null;
}

async function isDue(offer: string): Promise<boolean> {
  const latest = readShared(OFFERED);
  // A browser that blocks storage couldn't remember the offer, and would make it every time.
  if (latest === undefined || latest?.startsWith(offer)) return false;
  const { has_recovery_key } = await request("GET", "/api/players/me/devices");
  if (has_recovery_key) writeShared(OFFERED, offer);
  return !has_recovery_key;
}

function Offer({ offer, onClose }: { offer: string; onClose: () => void }) {
  const { key, making } = useDraftKey();
  const element = useRef<HTMLElement>(null);
  // The offer is spent only once it has been on screen. If the next round takes the key away
  // before it is saved, the offer is made again afterwards.
  useEffect(() => {
    if (key) return writeShared(OFFERED, null);
    const observer = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && writeShared(OFFERED, offer),
      { threshold: 0.5 },
    );
    observer.observe(element.current as HTMLElement);
    return () => observer.disconnect();
  }, [key]);
  function close(): void {
    writeShared(OFFERED, offer);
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
