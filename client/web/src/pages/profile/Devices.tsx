import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { isWide } from "../../browser/media";
import { regionalLocale } from "../../language/format";
import { signOut } from "../../net/session";
import { LinkDialog, useDevices } from "../../parts/player/LinkDialog";
import { Ask } from "../../widgets/Ask";
import { Fold } from "../../widgets/Fold";
import { Icon } from "../../widgets/Icon";
import { Listed } from "../../widgets/Listed";
import type { Device } from "../../wire";
import { Recovery } from "./Recovery";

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
      <Fold title={t`Devices`} open={isWide.value}>
        {refusal && !list && <p role="alert">{refusal.message}</p>}
        <ul class="listing plain-list">
          {list?.devices.map((device) => (
            <Listed
              key={device.id}
              heading={<bdi class="name">{nameOf(device)}</bdi>}
              note={since(device)}
            >
              <button type="button" class="button small" onClick={() => setLeaving(device)}>
                {t`Sign out`}
              </button>
            </Listed>
          ))}
        </ul>
        <button type="button" class="button primary" onClick={() => setLinking(true)}>
          <Icon name="devices" />
          {t`Link another device`}
        </button>
        <a class="button" href="/link">
          {t`Sign in with a code or key`}
        </a>
      </Fold>
      {list && <Recovery list={list} onChange={refresh} />}
      {linking && <LinkDialog onClose={stopLinking} />}
      {leaving && (
        <Ask
          title={signOutQuestion(leaving)}
          yes={t`Sign out`}
          onYes={() => leave(leaving)}
          onClose={() => setLeaving(null)}
        >
          {whatSigningOutDoes(leaving, !!list?.has_recovery_key)}
        </Ask>
      )}
    </>
  );
}

/** The server calls a device that gave no name "A device". */
const nameOf = ({ name }: Device): string => (name === "A device" ? t`A device` : name);

function signOutQuestion(device: Device): string {
  const name = nameOf(device);
  return device.current ? t`Sign out this device?` : t`Sign out ${name}?`;
}

/** A device stays listed after its cookies are cleared, so being listed does not mean that it can sign in. */
function whatSigningOutDoes({ current }: Device, hasKey: boolean): string {
  if (hasKey) return t`It will need a link code or your recovery key to sign in again.`;
  return current
    ? t`You have no recovery key. Unless another of your devices is still signed in, you could never sign in again. Make a key first.`
    : t`It will need a link code to sign in again. You have no recovery key, so if this browser's data is cleared, you may never get back in.`;
}

function since(device: Device): string {
  const date = new Date(device.since).toLocaleDateString(regionalLocale(), { dateStyle: "medium" });
  return device.current ? t`This one, since ${date}` : t`Since ${date}`;
}
