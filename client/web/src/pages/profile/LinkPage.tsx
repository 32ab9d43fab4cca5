import { t } from "@lingui/core/macro";
import { useEffect, useState } from "preact/hooks";
import { loadSession, player } from "../../net/session";
import { useAnswer } from "../../net/useAnswer";
import { Frame } from "../../parts/frame/Frame";
import { Unavailable } from "../../parts/frame/Unavailable";
import { SignInForm } from "../../parts/player/SignIn";
import { Loading } from "../../widgets/Notice";

type IsPage = (path: string) => boolean;

/** Reads `#CODE&to=PATH`, and takes it out of the address bar and the history. */
function takeFragment(isPage: IsPage): { secret?: string; to?: string } {
  const [secret, ...rest] = location.hash.slice(1).split("&");
  const to = new URLSearchParams(rest.join("&")).get("to") ?? "";
  history.replaceState(null, "", "/link");
  return { secret, to: isPage(to) ? to : undefined };
}

/** `isPage` keeps a link from sending its holder anywhere but to a page of this site. */
export function LinkPage({ isPage }: { isPage: IsPage }) {
  const [{ secret, to }, setFragment] = useState(() => takeFragment(isPage));
  useEffect(() => {
    const take = () => setFragment(takeFragment(isPage));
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
        <SignInForm key={secret} secret={secret} to={to} />
        {player.value && (
          <a class="button" href="/">
            {t`Stay as you are`}
          </a>
        )}
      </section>
    </Frame>
  );
}
