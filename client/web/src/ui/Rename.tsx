import { useState } from "preact/hooks";
import { Dialog } from "./Dialog";
import { complain } from "./toast";

export const NAME_LENGTH = 24;

interface Props {
  name: string;
  save: (name: string) => Promise<void>;
  onClose: () => void;
}

export function Rename({ name, save, onClose }: Props) {
  const [draft, setDraft] = useState(name);
  function onSubmit(event: Event): void {
    event.preventDefault();
    save(draft).then(onClose, complain);
  }
  return (
    <Dialog title="Your name" onClose={onClose}>
      <form class="row" onSubmit={onSubmit}>
        <input
          class="input"
          aria-label="Name"
          autocomplete="nickname"
          autofocus
          required
          maxLength={NAME_LENGTH}
          value={draft}
          onFocus={(event) => event.currentTarget.select()}
          onInput={(event) => setDraft(event.currentTarget.value)}
        />
        <button type="submit" class="button primary">
          Save
        </button>
      </form>
    </Dialog>
  );
}
