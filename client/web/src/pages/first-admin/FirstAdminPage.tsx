import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { deviceName } from "../../browser/device";
import { fullName } from "../../language/names";
import { request } from "../../net/api";
import { loadSession, player } from "../../net/session";
import { useAnswer } from "../../net/useAnswer";
import { Frame } from "../../parts/frame/Frame";
import { Unavailable } from "../../parts/frame/Unavailable";
import { Failure, useAction } from "../../widgets/action";
import { Loading } from "../../widgets/Notice";

/** The link that `serve` prints. It takes a tap, so that a chat app's preview can't use it up. */
export function FirstAdminPage() {
  const [typed, setTyped] = useState("");
  const { answer: known, refusal } = useAnswer(() => loadSession().then(() => true), []);
  const claiming = useAction(async () => {
    const body = { secret: location.hash, name: typed.trim() || null, device: deviceName() };
    await request("POST", "/api/first-admin", { body });
    location.replace("/admin");
  });
  if (refusal) return <Unavailable what="page" refusal={refusal} />;
  if (!known) return <Loading />;
  const name = player.value && fullName(player.value);
  return (
    <Frame title={t`Look after the server`}>
      <form class="panel stack sign-in" onSubmit={claiming.run}>
        <h1>{t`Look after the server`}</h1>
        <p>{t`This link makes you the server's first admin, who can help players and keep order.`}</p>
        {name ? (
          <p class="muted">{t`You are playing as ${name}.`}</p>
        ) : (
          <>
            <label class="field">
              <span>{t`Your name`}</span>
              <input
                class="input"
                autocomplete="nickname"
                dir="auto"
                value={typed}
                onInput={(event) => setTyped(event.currentTarget.value)}
              />
            </label>
            <p class="muted small">{t`If you already play here, open the link in that browser instead.`}</p>
          </>
        )}
        <Failure of={claiming} />
        <button type="submit" class="button primary" aria-disabled={claiming.busy}>
          {t`Become the admin`}
        </button>
      </form>
    </Frame>
  );
}
