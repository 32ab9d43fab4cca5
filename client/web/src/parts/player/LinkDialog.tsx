import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useState } from "preact/hooks";
import { showCode } from "../../browser/paths";
import { preferences } from "../../browser/preferences";
import { clockTime, sentences } from "../../language/format";
import { request } from "../../net/api";
import { asPlayer, linkTo } from "../../net/session";
import { useAnswer } from "../../net/useAnswer";
import { CopyButton } from "../../widgets/CopyButton";
import { Dialog } from "../../widgets/Dialog";
import { QrCode } from "../../widgets/QrCode";
import { type ServerClock, serverClock, useNow } from "../../widgets/time";
import type { LinkCode } from "../../wire";

/** The player's devices. Nothing announces a sign-in, so it asks again every so often. */
export function useDevices(everyMs: number) {
  const [asked, setAsked] = useState(0);
  const { answer, refusal } = useAnswer(
    () => request("GET", "/api/players/me/devices"),
    [asked],
    () => everyMs,
  );
  return { list: answer, refusal, refresh: () => setAsked((times) => times + 1) };
}

const CHECK_EVERY_MS = 1500;

/** A code that signs another browser in as this player, and takes it to `to`. */
export function LinkDialog({ to, onClose }: { to?: string; onClose: () => void }) {
  const [asked, setAsked] = useState(0);
  const { answer: offer, refusal } = useAnswer(async () => {
    const offer = await asPlayer("POST", "/api/players/me/link-code");
    return { ...offer, clock: serverClock(offer.now) };
  }, [asked]);
  const renew = () => setAsked(asked + 1);
  return (
    <Dialog title={to ? t`Continue elsewhere` : t`Link another device`} onClose={onClose}>
      {offer && <Offer {...offer} to={to} renew={renew} onClose={onClose} />}
      {!offer && <p role="status">{refusal?.message ?? t`Making a code…`}</p>}
      {refusal && !offer && (
        <button type="button" class="button primary" onClick={renew}>
          {t`Try again`}
        </button>
      )}
    </Dialog>
  );
}

type OfferProps = LinkCode & {
  clock: ServerClock;
  to?: string;
  renew: () => void;
  onClose: () => void;
};

function Offer({ code, now, expires_at, clock, to, renew, onClose }: OfferProps) {
  const left = expires_at - useNow(clock, 500);
  const link = linkTo(`/link#${code}${to ? `&to=${to}` : ""}`);
  const { list } = useDevices(CHECK_EVERY_MS);
  const linked = list?.devices.find(({ since, current }) => since >= now && !current);
  if (linked) {
    const device = linked.name;
    return (
      <>
        <p role="alert">
          <Trans>
            <bdi class="chat-name">{device}</bdi> has signed in as you. You can sign it out again
            under Profile, Devices.
          </Trans>
        </p>
        <button type="button" class="button primary" onClick={onClose}>
          {t`Done`}
        </button>
      </>
    );
  }
  if (left <= 0) {
    return (
      <>
        <p>{t`That code has run out.`}</p>
        <button type="button" class="button primary" onClick={renew}>
          {t`Make a new code`}
        </button>
      </>
    );
  }
  const [address, time] = [linkTo("/link"), clockTime(left)];
  return (
    <div class="stack link-offer">
      <p>
        {sentences(
          t`Scan this with the other device, or paste the link into another browser.`,
          to && t`You carry on there, as yourself.`,
        )}
      </p>
      {preferences.streamer.value ? (
        <p class="empty muted">{t`Hidden in streamer mode. Copying still works.`}</p>
      ) : (
        <>
          <QrCode text={link} label={t`QR code that signs you in`} />
          <div>
            <p class="muted small">
              {t({
                message: `Or open ${address} and type`,
                comment: "The code is on the next line.",
              })}
            </p>
            <p class="secret">{showCode(code)}</p>
          </div>
        </>
      )}
      <CopyButton text={link} label={t`Copy link`} look="primary" />
      <p class="muted small figures">
        <Trans>
          It works once, within <span role="timer">{time}</span>. Whoever uses it becomes you, so
          don't send it to anyone.
        </Trans>
      </p>
    </div>
  );
}
