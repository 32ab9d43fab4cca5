import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { sessionLoaded } from "../net/api";
import { isNewGuest, player } from "../net/session";
import { address } from "../router";
import { Dialog } from "../ui/Dialog";
import { SignIn, type SignInProps } from "./SignIn";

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
          <SignIn to={to} onReplace={onReplace} />
          <p class="muted small">{t`With neither, ask whoever runs this server for a sign-in link.`}</p>
        </Dialog>
      )}
    </>
  );
}
