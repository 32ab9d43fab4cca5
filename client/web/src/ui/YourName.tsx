import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { player, rename } from "../net/session";
import { Icon } from "./Icon";
import { Rename } from "./Rename";
import "./frame.css";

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
        title={t`Change your name`}
        onClick={() => setOpen(true)}
      >
        <bdi class="name" translate={!name}>
          {name ?? t`Choose a name`}
        </bdi>
        <Icon name="pencil" />
      </button>
      {open && <Rename name={name ?? ""} save={save} onClose={() => setOpen(false)} />}
    </div>
  );
}
