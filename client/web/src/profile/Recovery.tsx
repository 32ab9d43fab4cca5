import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { asPlayer } from "../net/session";
import { preferences } from "../preferences";
import { CopyButton } from "../ui/CopyButton";
import { Dialog } from "../ui/Dialog";
import { Failure } from "../ui/Failure";
import { sentences } from "../ui/format";
import { toast } from "../ui/toast";
import { useAction } from "../ui/useAction";
import type { DeviceList, RecoveryKey } from "../wire";

/** A new key replaces the old one only when the player says that they have saved it. */
export function Recovery({ list, onChange }: { list: DeviceList; onChange: () => void }) {
  const { has_recovery_key: exists, has_draft_key: drafted } = list;
  const { key, making, forget } = useDraftKey();
  function close(): void {
    forget();
    onChange();
  }
  return (
    <section class="panel stack" aria-label={t`Recovery key`}>
      <div class="row spread">
        <h2>{t`Recovery key`}</h2>
        <span class={exists ? "tag good" : "tag brass"}>
          {exists
            ? t({ message: "made", comment: "A recovery key has been made." })
            : t({ message: "none yet", comment: "No recovery key has been made." })}
        </span>
      </div>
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
    </section>
  );
}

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
