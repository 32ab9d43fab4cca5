import { useState } from "preact/hooks";
import { signOut } from "../net/session";
import { Ask } from "../ui/Ask";
import { Icon } from "../ui/Icon";
import { Listed } from "../ui/Listed";
import type { Device } from "../wire";
import { LinkDialog } from "./LinkDialog";
import { Recovery } from "./Recovery";
import { useDevices } from "./useDevices";

const REFRESH_MS = 5000;

export function Devices() {
  const { list, refusal, refresh } = useDevices(REFRESH_MS);
  const [linking, setLinking] = useState(false);
  const [leaving, setLeaving] = useState<Device | null>(null);
  async function leave({ id, current }: Device): Promise<void> {
    await signOut(id);
    if (current) location.reload();
    else refresh();
  }
  function stopLinking(): void {
    setLinking(false);
    refresh();
  }
  return (
    <>
      <section class="panel stack" aria-label="Devices">
        <h2>Devices</h2>
        {refusal && !list && <p role="alert">{refusal.message}</p>}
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
      {list && <Recovery list={list} onChange={refresh} />}
      {linking && <LinkDialog onClose={stopLinking} />}
      {leaving && (
        <Ask
          title={`Sign out ${leaving.current ? "this device" : leaving.name}?`}
          yes="Sign out"
          onYes={() => leave(leaving)}
          onClose={() => setLeaving(null)}
        >
          {whatSigningOutDoes(leaving, !!list?.has_recovery_key)}
        </Ask>
      )}
    </>
  );
}

/** A device stays listed after its cookies are cleared, so the list promises no way back in. */
function whatSigningOutDoes({ current }: Device, hasKey: boolean): string {
  if (hasKey) return "It will need a link code or your recovery key to sign in again.";
  return current
    ? "You have no recovery key. Unless another of your devices is still signed in, you could never sign in again. Make a key first."
    : "It will need a link code to sign in again. You have no recovery key, so if this browser's data is cleared, you may never get back in.";
}

function since(device: Device): string {
  const date = new Date(device.since).toLocaleDateString(undefined, { dateStyle: "medium" });
  return device.current ? `This one, since ${date}` : `Since ${date}`;
}
