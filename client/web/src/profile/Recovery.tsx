import { useState } from "preact/hooks";
import { asPlayer } from "../net/session";
import { Ask } from "../ui/Ask";
import { CopyButton } from "../ui/CopyButton";
import { Dialog } from "../ui/Dialog";
import { complain } from "../ui/toast";
import type { RecoveryKey } from "../wire";

export function Recovery({ exists, onMade }: { exists: boolean; onMade: () => void }) {
  const [key, setKey] = useState<string | null>(null);
  const [replacing, setReplacing] = useState(false);
  const [busy, setBusy] = useState(false);
  async function make(): Promise<void> {
    // A second tap would void the key that the first is about to show.
    setBusy(true);
    await asPlayer<RecoveryKey>("POST", "/players/me/recovery-key")
      .then((made) => setKey(made.key), complain)
      .finally(() => setBusy(false));
    onMade();
  }
  return (
    <section class="panel stack" aria-label="Recovery key">
      <div class="row spread">
        <h2>Recovery key</h2>
        <span class={exists ? "tag good" : "tag brass"}>{exists ? "made" : "none yet"}</span>
      </div>
      <p class="muted small">It brings you back if this browser's data is cleared.</p>
      <button
        type="button"
        class="button"
        disabled={busy}
        onClick={exists ? () => setReplacing(true) : make}
      >
        {exists ? "Replace the key" : "Make a recovery key"}
      </button>
      {replacing && (
        <Ask
          title="Replace the key?"
          yes="Replace"
          onYes={make}
          onClose={() => setReplacing(false)}
        >
          Your old key stops working. Your devices stay signed in.
        </Ask>
      )}
      {key && (
        <Dialog title="Your recovery key" onClose={() => setKey(null)}>
          <p>Save it now: it is shown only once. Anyone who has it can sign in as you.</p>
          <p class="secret recovery-key">{key}</p>
          <div class="row filled">
            <CopyButton text={key} label="Copy key" what="Key" look="primary" />
            <a class="button" href={`data:text/plain,${key}`} download="canfield-recovery-key.txt">
              Download
            </a>
          </div>
        </Dialog>
      )}
    </section>
  );
}
