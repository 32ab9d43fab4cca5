import { useState } from "preact/hooks";
import { asPlayer } from "../net/session";
import { useAnswer } from "../net/useAnswer";
import { Ask } from "../ui/Ask";
import { Icon } from "../ui/Icon";
import { Listed } from "../ui/Listed";
import type { Device, DeviceList } from "../wire";
import { LinkDialog } from "./LinkDialog";
import { Recovery } from "./Recovery";

export function Devices() {
  const [asked, setAsked] = useState(0);
  const [linking, setLinking] = useState(false);
  const [leaving, setLeaving] = useState<Device | null>(null);
  const refresh = () => setAsked(asked + 1);
  const { answer: list, refusal } = useAnswer(
    () => asPlayer<DeviceList>("GET", "/players/me/devices"),
    [asked, linking],
  );
  async function signOut({ id, current }: Device): Promise<void> {
    await asPlayer("DELETE", `/players/me/devices/${id}`);
    if (current) location.reload();
    else refresh();
  }
  const lastWayIn = list?.devices.length === 1 && !list.has_recovery_key;
  return (
    <>
      <section class="panel stack" aria-label="Devices">
        <h2>Devices</h2>
        {refusal && <p role="alert">{refusal.message}</p>}
        <ul class="listing plain-list">
          {list?.devices.map((device) => (
            <Listed
              key={device.id}
              heading={<bdi class="name">{device.name}</bdi>}
              note={since(device)}
            >
              <button type="button" class="button small" onClick={() => setLeaving(device)}>
                Sign out
              </button>
            </Listed>
          ))}
        </ul>
        <button type="button" class="button primary" onClick={() => setLinking(true)}>
          <Icon name="devices" />
          Link another device
        </button>
        <a class="button" href="/link">
          Sign in with a code or key
        </a>
      </section>
      {list && <Recovery exists={list.has_recovery_key} onMade={refresh} />}
      {linking && <LinkDialog onClose={() => setLinking(false)} />}
      {leaving && (
        <Ask
          title={`Sign out ${leaving.current ? "this device" : leaving.name}?`}
          yes="Sign out"
          onYes={() => signOut(leaving)}
          onClose={() => setLeaving(null)}
        >
          {lastWayIn
            ? "It is your only device and you have no recovery key, so you could never sign in again."
            : "It will need a link code or your recovery key to sign in again."}
        </Ask>
      )}
    </>
  );
}

function since(device: Device): string {
  const date = new Date(device.since).toLocaleDateString(undefined, { dateStyle: "medium" });
  return device.current ? `This one, since ${date}` : `Since ${date}`;
}
