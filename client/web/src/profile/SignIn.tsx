import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { player, signIn } from "../net/session";
import { draft, typingInto } from "../ui/draft";
import { Failure } from "../ui/Failure";
import { useAction } from "../ui/useAction";
import "./profile.css";

export interface SignInProps {
  /** It came in a link. Without it the visitor types one. Either way it waits for a tap. */
  secret?: string;
  /** The page to open afterwards. */
  to?: string;
  /** Called once the sign-in has worked, while the page still acts for the player it replaces. */
  onReplace?: () => void;
}

export function SignIn({ secret, to = "/me", onReplace }: SignInProps) {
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
