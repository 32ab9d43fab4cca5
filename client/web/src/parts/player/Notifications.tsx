import { t } from "@lingui/core/macro";
import { useEffect, useState } from "preact/hooks";
import { request } from "../../net/api";
import { obstacle, ownSubscription, subscribe, unsubscribe } from "../../net/push";
import { Switch } from "../../widgets/Choices";
import { Fold } from "../../widgets/Fold";
import type { Notifications } from "../../wire";

type Kind = Notifications["off"][number];

const kinds = (): [Kind, string][] => [
  ["gathering", t`A race is gathering`],
  ["deal", t`A deal is waiting for you`],
  ["beaten", t`Somebody beat you`],
  ["challenge", t`Somebody tried your challenge`],
  ["night", t`Game night starts soon`],
];

async function load(): Promise<Notifications> {
  const stored = await request("GET", "/api/players/me/notifications");
  return { ...stored, subscribed: stored.subscribed && !!(await ownSubscription()) };
}

export function NotificationsFold() {
  return (
    <Fold title={t`Notifications`} note={t`Hear when your friends play`}>
      <NotificationChoices />
    </Fold>
  );
}

function NotificationChoices() {
  const [state, setState] = useState<Notifications | null>(null);
  const [problem, setProblem] = useState("");
  const complain = (error: Error) => setProblem(error.message);
  async function change(done?: Promise<unknown>): Promise<void> {
    setProblem("");
    await done?.catch(complain);
    await load().then(setState, complain);
  }
  useEffect(() => void change(), []);

  function choose(now: Notifications, kind: Kind, on: boolean): Promise<void> {
    const off = on ? now.off.filter((each) => each !== kind) : [...now.off, kind];
    setState({ ...now, off });
    const saved = request("PATCH", "/api/players/me/notifications", { body: { off } });
    return saved.catch(() => change(saved));
  }

  const advice = obstacle();
  if (advice) return <p role="status">{advice}</p>;
  return (
    <>
      {state && (
        <Switch
          label={t`Tell me on this device`}
          note={t`A few times a day at most, and never while you are here.`}
          on={state.subscribed}
          onChange={(on) => change(on ? subscribe(state.key) : unsubscribe())}
        />
      )}
      {problem && (
        <p class="failure" role="alert">
          {problem}
        </p>
      )}
      {state?.subscribed &&
        kinds().map(([kind, label]) => (
          <Switch
            key={kind}
            label={label}
            on={!state.off.includes(kind)}
            onChange={(on) => choose(state, kind, on)}
          />
        ))}
    </>
  );
}
