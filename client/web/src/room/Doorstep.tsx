import { plural, t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useState } from "preact/hooks";
import { rename } from "../net/session";
import { PlayedBefore } from "../profile/PlayedBefore";
import { Failure } from "../ui/Failure";
import { Frame } from "../ui/Frame";
import { useAction } from "../ui/useAction";
import type { Invitation } from "../wire";

/** Asks a first-time guest their name before they take a seat. Without one they get a made-up name. */
export function Doorstep({ invitation, onDone }: { invitation: Invitation; onDone: () => void }) {
  const { name, host, people } = invitation;
  const [typed, setTyped] = useState("");
  const joining = useAction(async () => {
    if (typed.trim()) await rename(typed);
    onDone();
  });
  return (
    <Frame title={name ?? t`You are invited`}>
      <div class="room" data-solo="true">
        <section class="felt on-felt banner stack">
          <p class="eyebrow">
            {t`You are invited`}
            {people > 0 &&
              ` · ${plural(people, { one: "# player here", other: "# players here" })}`}
          </p>
          <h1>
            {name ? (
              <bdi translate={false}>{name}</bdi>
            ) : host ? (
              <Trans>
                <bdi translate={false}>{host}</bdi>'s room
              </Trans>
            ) : (
              t`A quick race`
            )}
          </h1>
          <p>{t`Everyone races on the same deal of Canfield solitaire. No sign-up.`}</p>
          <form class="stack" onSubmit={joining.run}>
            <label class="field">
              <span>{t`Your name`}</span>
              <input
                class="input"
                aria-invalid={!!joining.problem}
                autocomplete="nickname"
                autofocus
                enterkeyhint="go"
                placeholder={t`What your friends call you`}
                dir="auto"
                value={typed}
                onInput={(event) => setTyped(event.currentTarget.value)}
              />
            </label>
            <Failure of={joining} />
            <div class="row filled">
              <button type="submit" class="button gold large" aria-disabled={joining.busy}>
                {t`Take a seat`}
              </button>
              <button type="button" class="button large skip-name" onClick={onDone}>
                {t({ message: "Skip", comment: "Button: go on without giving a name." })}
              </button>
            </div>
          </form>
          <PlayedBefore />
        </section>
      </div>
    </Frame>
  );
}
