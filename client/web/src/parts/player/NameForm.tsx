import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { sessionLoaded } from "../../net/api";
import { needsName, noteNameAsked } from "../../net/guestName";
import { ensurePlayer, rename } from "../../net/session";
import { Failure, useAction } from "../../widgets/action";

interface Props {
  /** The label of the button that joins. */
  action: string;
  /** Called once there is a player, and their name is settled. */
  join?: () => Promise<void>;
  /** The page is there only to ask: the field has the focus, and a button skips it. */
  alone?: boolean;
}

/** Joins other people. A guest who was never asked their name is asked here, and may give none. */
export function NameForm({ action, join, alone }: Props) {
  const [typed, setTyped] = useState("");
  const asking = sessionLoaded.value && needsName.value;
  async function goOn(name: string): Promise<void> {
    if (asking) {
      await (name.trim() ? rename(name) : ensurePlayer());
      noteNameAsked();
    }
    await join?.();
  }
  const joining = useAction(() => goOn(typed));
  const skipping = useAction(() => goOn(""));
  return (
    <form class="stack" onSubmit={joining.run}>
      {asking && (
        <label class="field">
          <span>{t`Your name`}</span>
          <input
            class="input"
            aria-invalid={!!joining.problem}
            autocomplete="nickname"
            autofocus={alone}
            enterkeyhint="go"
            placeholder={t`What your friends call you`}
            dir="auto"
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        </label>
      )}
      <Failure of={skipping.problem ? skipping : joining} />
      <div class="row filled">
        <button type="submit" class="button gold large" aria-disabled={joining.busy}>
          {action}
        </button>
        {alone && (
          <button type="button" class="button large skip-name" onClick={skipping.run}>
            {t({ message: "Skip", comment: "Button: go on without giving a name." })}
          </button>
        )}
      </div>
    </form>
  );
}
