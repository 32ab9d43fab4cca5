import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useState } from "preact/hooks";
import { address } from "../../browser/router";
import { sessionLoaded } from "../../net/api";
import { isNewGuest, player, signIn } from "../../net/session";
import { Failure, useAction } from "../../widgets/action";
import { Dialog } from "../../widgets/Dialog";
import { draft, typingInto } from "../../widgets/draft";

export interface SignInProps {
  /** A code from a link. Without one, the visitor types it. Signing in always takes a tap. */
  secret?: string;
  /** The page to open afterwards. */
  to?: string;
  /** Called once the sign-in has worked, while the page still acts for the player it replaces. */
  onReplace?: () => void;
}

export function SignInForm({ secret, to = "/me", onReplace }: SignInProps) {
  const field = draft(`sign-in ${secret ?? ""}`);
  const typed = field.value ?? "";
  const signingIn = useAction(async () => {
    await signIn(typed || (secret ?? ""), onReplace);
    // A fresh page keeps nothing of the player who was here before.
    location.replace(to);
  });
  const typing = !secret || !!typed || !!signingIn.problem;
  const name = player.value?.name;
  return (
    <form class="stack" onSubmit={signingIn.run}>
      {typing && (
        <label class="field">
          <span>{t`Link code or recovery key`}</span>
          <input
            class="input"
            placeholder="XXX-XXX-XXX"
            autocomplete="off"
            autocapitalize="characters"
            spellcheck={false}
            required={!secret}
            value={typed}
            onInput={typingInto(field)}
          />
        </label>
      )}
      <Failure of={signingIn} />
      {name && (
        <p class="caution small">
          <Trans>
            This browser now plays as <bdi class="chat-name">{name}</bdi>, and signing in replaces
            that player. Results are not merged: to get them back you need their recovery key or
            another of their devices.
          </Trans>
        </p>
      )}
      <button type="submit" class="button primary" aria-disabled={signingIn.busy}>
        {name ? t`Replace and sign in` : t`Sign in`}
      </button>
    </form>
  );
}

/**
 * Offers to sign in where a guest is about to be made, or has just been.
 *
 * A cookie belongs to one address, so after the server's address changes everybody is a stranger.
 */
export function PlayedBefore({ to = address.value, onReplace }: Omit<SignInProps, "secret">) {
  const [open, setOpen] = useState(false);
  const offered = sessionLoaded.value && (!player.value || isNewGuest.value);
  return (
    <>
      {offered && (
        <button
          type="button"
          class="button quiet small played-before"
          onClick={() => setOpen(true)}
        >
          {t`Played here before?`}
        </button>
      )}
      {open && (
        <Dialog title={t`Played here before?`} onClose={() => setOpen(false)}>
          <p class="muted">
            {t`Bring back your name, streak and results with your recovery key, or with the code that your other device shows under Profile.`}
          </p>
          <SignInForm to={to} onReplace={onReplace} />
          <p class="muted small">{t`With neither, ask whoever runs this server for a sign-in link.`}</p>
        </Dialog>
      )}
    </>
  );
}
