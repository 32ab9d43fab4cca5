import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { asPlayer } from "../net/session";
import { preferences } from "../preferences";
import { CopyButton } from "../ui/CopyButton";
import { Dialog } from "../ui/Dialog";
import { Failure } from "../ui/Failure";
import { toast } from "../ui/toast";
import { useAction } from "../ui/useAction";
import type { RecoveryKey } from "../wire";

/** `making` asks the server for a new key, which is then `key` until it is forgotten. */
export function useDraftKey() {
  const [key, setKey] = useState<string | null>(null);
  const making = useAction(async () => {
    setKey((await asPlayer<RecoveryKey>("POST", "/players/me/recovery-key/draft")).key);
  });
  return { key, making, forget: () => setKey(null) };
}

export function NewKey(props: { secret: string; replaces: boolean; onClose: () => void }) {
  const { secret, replaces, onClose } = props;
  const confirming = useAction(async () => {
    await asPlayer("POST", "/players/me/recovery-key/confirm", { key: secret });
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
