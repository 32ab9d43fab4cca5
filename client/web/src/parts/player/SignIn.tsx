import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useState } from "preact/hooks";
import { address } from "../../browser/router";
import { request, sessionLoaded } from "../../net/api";
import { isAdmin, isNewGuest, player, signIn } from "../../net/session";
import { useAnswer } from "../../net/useAnswer";
import { Failure, useAction } from "../../widgets/action";
import { Switch } from "../../widgets/Choices";
import { Dialog } from "../../widgets/Dialog";
import { draft, typingInto } from "../../widgets/draft";

export interface SignInProps {
  /** A code from a link. Without one, the visitor types it. Signing in always takes a tap. */
  secret?: string;
  /** The page to open afterwards. */
  to?: string;
  /** Called once the sign-in has worked, while the page still acts for the player it replaces. */
  onReplace?: () => void;
  /** The visitor has said that this browser's player and the other are both theirs. */
  samePerson?: boolean;
}

async function hasSomethingToBring(): Promise<boolean> {
  if (!player.value) return false;
  const query = { limit: 1 };
  const [rounds, practice, { groups }] = await Promise.all([
    request("GET", "/api/players/me/rounds", { query }),
    request("GET", "/api/players/me/practice", { query }),
    request("GET", "/api/groups"),
  ]);
  return rounds.total + practice.total + groups.length > 0;
}

export function SignInForm({ secret, to = "/me", onReplace, samePerson = false }: SignInProps) {
  const { answer: hasResults } = useAnswer(hasSomethingToBring, [player.value?.id]);
  // Admins often open other people's links, so the server merges none of them this way.
  const offered = !isAdmin.value && (samePerson || !!hasResults);
  const [chosen, choose] = useState(samePerson);
  const bringing = chosen && offered;
  const field = draft(`sign-in ${secret ?? ""}`);
  const typed = field.value ?? "";
  const signingIn = useAction(async () => {
    await signIn(typed || (secret ?? ""), bringing, bringing ? undefined : onReplace);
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
      {offered && (
        <Switch
          label={t`Bring this browser's results along`}
          note={t`The two players become one, with the results, groups and devices of both. Choose this only if both are you: it can't be undone.`}
          on={chosen}
          onChange={choose}
        />
      )}
      {name && !bringing && (
        <p class="caution small">
          <Trans>
            This browser now plays as <bdi class="chat-name">{name}</bdi>, and signing in replaces
            that player. Results are not merged: to get them back you need their recovery key or
            another of their devices.
          </Trans>
        </p>
      )}
      <button type="submit" class="button primary" aria-disabled={signingIn.busy}>
        {name && !bringing ? t`Replace and sign in` : t`Sign in`}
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
      {open && <WaysBack to={to} onReplace={onReplace} onClose={() => setOpen(false)} />}
    </>
  );
}

export function WaysBack({ onClose, ...form }: SignInProps & { onClose: () => void }) {
  return (
    <Dialog title={t`Played here before?`} onClose={onClose}>
      <p class="muted">
        {t`Bring back your name, streak and results with your recovery key, or with the code that your other device shows under Profile.`}
      </p>
      <SignInForm {...form} />
      <p class="muted small">{t`With neither, ask whoever runs this server for a sign-in link.`}</p>
    </Dialog>
  );
}
