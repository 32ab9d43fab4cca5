import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { player, rename } from "../../net/session";
import { Failure, useAction } from "../../widgets/action";
import { Dialog } from "../../widgets/Dialog";
import { draft, typingInto } from "../../widgets/draft";
import { Icon } from "../../widgets/Icon";
import { lazy } from "../frame/lazy";
import { Mark } from "../standings/Mark";

const EmojiPicker = lazy(async () => (await import("./EmojiPicker")).EmojiPicker);

/** The player's name in a banner, with a button to change it. */
export function YourName({ save = rename }: { save?: (name: string) => Promise<void> }) {
  const [open, setOpen] = useState(false);
  const name = player.value?.name;
  return (
    <div class="your-name small">
      {name ? t`Playing as` : t`Playing as a guest.`}
      <button
        type="button"
        class="button quiet small"
        title={t`Change your name or emoji`}
        onClick={() => setOpen(true)}
      >
        <Mark emoji={player.value?.emoji} />
        <bdi class="name" translate={!name}>
          {name ?? t`Choose a name`}
        </bdi>
        <Icon name="pencil" />
      </button>
      {open && <RenameDialog name={name ?? ""} save={save} onClose={() => setOpen(false)} />}
    </div>
  );
}

interface Props {
  name: string;
  save: (name: string) => Promise<void>;
  onClose: () => void;
}

/** The field has no `maxlength`, which counts differently from the server and cuts silently. */
export function RenameDialog({ name, save, onClose }: Props) {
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
      <EmojiPicker />
    </Dialog>
  );
}
