// What a private server shows to a stranger. The server itself decides who gets in.
import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { signInPath } from "../browser/paths";
import { isPrivate, siteName } from "../browser/site";
import type { Refusal } from "../net/api";
import { enterPassphrase, loadSession, notAdmitted, player } from "../net/session";
import { useAnswer } from "../net/useAnswer";
import { JoinForm } from "../parts/entry/JoinForm";
import { Frame } from "../parts/frame/Frame";
import { Unavailable } from "../parts/frame/Unavailable";
import { PlayedBefore } from "../parts/player/SignIn";
import { Failure, useAction } from "../widgets/action";
import { Dialog } from "../widgets/Dialog";
import { Fan, Loading } from "../widgets/Notice";
import type { Problem } from "../wire";
import { routeTo } from "./routes";

/** Shows the page at `path` to those who may see it, and asks everyone else for the passphrase. */
export function IfAdmitted({ path, children }: { path: string; children: ComponentChildren }) {
  const why = notAdmitted.value;
  // Leaving the page cancels the action that was waiting for the visitor to be let in.
  useLayoutEffect(() => giveUp, []);
  useLayoutEffect(() => void (why && turnToSignIn(why, path.split("/")[2])), [why]);
  const [, , access] = routeTo(path) ?? [];
  const closed = access === "invitation" ? why : isPrivate && access !== "open";
  if (closed && !player.value) return <PrivateWelcome />;
  return (
    <>
      {children}
      {why && (
        <Dialog title={t`This server is private`} onClose={giveUp}>
          <p class="muted">{t`Anyone with this link may look. To take part, you need to be let in.`}</p>
          <Passphrase />
          <PlayedBefore />
        </Dialog>
      )}
    </>
  );
}

/** A visitor who typed a link code or a recovery key by mistake is sent on to sign in with it. */
function turnToSignIn({ params }: Problem, typed = ""): void {
  if (params.case === "sign_in") location.replace(signInPath(typed.replace(/.*#|&.*/g, "")));
}

function giveUp(): void {
  notAdmitted.value = null;
}

function PrivateWelcome() {
  const { answer: known, refusal } = useAnswer(() => loadSession().then(() => true), []);
  if (refusal) return <Unavailable what="page" refusal={refusal} />;
  if (!known) return <Loading />;
  return (
    <Frame>
      <div class="door stack">
        <section class="felt on-felt banner stack">
          <Fan />
          <h1>
            <Trans>
              Welcome to <bdi translate={false}>{siteName}</bdi>
            </Trans>
          </h1>
          <p>
            {t`This is a private place to race at solitaire. Whoever told you of it can let you in.`}
          </p>
          {notAdmitted.value && (
            <div class="caution row spread">
              <p role="alert">{notAdmitted.value.message}</p>
              {notAdmitted.value.params.case === "locked" && (
                <div class="row">
                  <a class="button small" href={`/watch/${notAdmitted.value.params.watch_code}`}>
                    {t`Watch the race`}
                  </a>
                  <button type="button" class="button small" onClick={() => location.reload()}>
                    {t`Try again`}
                  </button>
                </div>
              )}
            </div>
          )}
          <Passphrase look="gold" />
          <PlayedBefore />
        </section>
        <section class="panel stack">
          <h2>{t`Have an invitation?`}</h2>
          <p class="muted small">{t`A friend's link or a room's code needs no passphrase.`}</p>
          <JoinForm />
        </section>
      </div>
    </Frame>
  );
}

function Passphrase({ look = "primary" }: { look?: string }) {
  const [typed, setTyped] = useState("");
  const entering = useAction(() =>
    enterPassphrase(typed).catch((refusal: Refusal) => {
      turnToSignIn(refusal, typed);
      throw refusal;
    }),
  );
  return (
    <form class="stack" onSubmit={entering.run}>
      <div class="row">
        <input
          class="input"
          aria-label={t`Passphrase`}
          aria-invalid={!!entering.problem}
          placeholder={t`Passphrase`}
          autocomplete="off"
          autocapitalize="none"
          autocorrect="off"
          spellcheck={false}
          dir="auto"
          required
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <button type="submit" class={`button ${look}`} aria-disabled={entering.busy}>
          {t`Come in`}
        </button>
      </div>
      <Failure of={entering} />
    </form>
  );
}
