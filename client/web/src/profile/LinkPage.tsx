import { t } from "@lingui/core/macro";
import { useEffect, useState } from "preact/hooks";
import { loadSession, player } from "../net/session";
import { useAnswer } from "../net/useAnswer";
import { ROUTES } from "../routes";
import { Frame } from "../ui/Frame";
import { Loading } from "../ui/Notice";
import { Unavailable } from "../ui/Unavailable";
import { SignIn } from "./SignIn";

/** Reads `#CODE&to=PATH`, and takes it out of the address bar and the history. */
function takeFragment(): { secret?: string; to?: string } {
  const [secret, ...rest] = location.hash.slice(1).split("&");
  const to = new URLSearchParams(rest.join("&")).get("to") ?? "";
  history.replaceState(null, "", "/link");
  return { secret, to: ROUTES.some(([page]) => page.test(to)) ? to : undefined };
}

export function LinkPage() {
  const [{ secret, to }, setFragment] = useState(takeFragment);
  useEffect(() => {
    const take = () => setFragment(takeFragment());
    addEventListener("hashchange", take);
    return () => removeEventListener("hashchange", take);
  }, []);
  // The form can't warn of replacing a player before it knows of one.
  const { answer: known, refusal } = useAnswer(() => loadSession().then(() => true), []);
  if (refusal) return <Unavailable what="page" refusal={refusal} />;
  if (!known) return <Loading />;
  return (
    <Frame title={t`Sign in`}>
      <section class="panel stack sign-in">
        <h1>{secret ? t`Continue here?` : t`Sign in here`}</h1>
        <p class="muted">
          {secret
            ? t`This link brings your name, streak and seats to this browser. Use it only if you made it yourself, or asked whoever runs this server for it.`
            : t`Your other device shows a code under Profile, Link another device.`}
        </p>
        <SignIn key={secret} secret={secret} to={to} />
        {player.value && (
          <a class="button" href="/">
            {t`Stay as you are`}
          </a>
        )}
      </section>
    </Frame>
  );
}
