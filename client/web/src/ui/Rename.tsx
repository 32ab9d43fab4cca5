import { t } from "@lingui/core/macro";
import { Dialog } from "./Dialog";
import { draft, typingInto } from "./draft";
import { Failure } from "./Failure";
import { useAction } from "./useAction";

interface Props {
  name: string;
  save: (name: string) => Promise<void>;
  onClose: () => void;
}

/** The server judges the name. A field's own limit counts differently, and cuts without a word. */
export function Rename({ name, save, onClose }: Props) {
  const typed = draft("own name");
  const saving = useAction(async () => {
    await save(typed.value ?? name);
    typed.value = null;
    onClose();
  });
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
          value={typed.value ?? name}
          onFocus={(event) => event.currentTarget.select()}
          onInput={typingInto(typed)}
        />
        <button type="submit" class="button primary" aria-disabled={saving.busy}>
          {t`Save`}
        </button>
      </form>
      <Failure of={saving} />
    </Dialog>
  );
}
