import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { Dialog } from "./Dialog";
import { Failure } from "./Failure";
import { useAction } from "./useAction";

interface Props {
  name: string;
  save: (name: string) => Promise<void>;
  onClose: () => void;
}

/** The server judges the name. A field's own limit counts differently, and cuts without a word. */
export function Rename({ name, save, onClose }: Props) {
  const [draft, setDraft] = useState(name);
  const saving = useAction(() => save(draft).then(onClose));
  return (
    <Dialog title={t`Your name`} onClose={onClose}>
      <form class="row" onSubmit={saving.run}>
        <input
          class="input"
          aria-label={t`Name`}
          aria-invalid={!!saving.problem}
          autocomplete="nickname"
          autofocus
          dir="auto"
          value={draft}
          onFocus={(event) => event.currentTarget.select()}
          onInput={(event) => setDraft(event.currentTarget.value)}
        />
        <button type="submit" class="button primary" aria-disabled={saving.busy}>
          {t`Save`}
        </button>
      </form>
      <Failure of={saving} />
    </Dialog>
  );
}
