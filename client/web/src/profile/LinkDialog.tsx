import { useState } from "preact/hooks";
import { asPlayer, linkTo } from "../net/session";
import { useAnswer } from "../net/useAnswer";
import { preferences } from "../preferences";
import { showCode } from "../room/code";
import { CopyButton } from "../ui/CopyButton";
import { Dialog } from "../ui/Dialog";
import { clockTime } from "../ui/format";
import { QrCode } from "../ui/QrCode";
import { type ServerClock, serverClock, useNow } from "../ui/useNow";
import type { LinkCode } from "../wire";
import { useDevices } from "./useDevices";
import "./profile.css";

const CHECK_EVERY_MS = 1500;

/** A code that signs another browser in as this player, and takes it to `to`. */
export function LinkDialog({ to, onClose }: { to?: string; onClose: () => void }) {
  const [asked, setAsked] = useState(0);
  const { answer: offer, refusal } = useAnswer(async () => {
    const offer = await asPlayer<LinkCode>("POST", "/players/me/link-code");
    return { ...offer, clock: serverClock(offer.now) };
  }, [asked]);
  const renew = () => setAsked(asked + 1);
  return (
    <Dialog title={to ? "Continue elsewhere" : "Link another device"} onClose={onClose}>
      {offer && <Offer {...offer} to={to} renew={renew} onClose={onClose} />}
      {!offer && <p role="status">{refusal?.message ?? "Making a code…"}</p>}
      {refusal && !offer && (
        <button type="button" class="button primary" onClick={renew}>
          Try again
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
    return (
      <>
        <p role="alert">
          <bdi class="chat-name">{linked.name}</bdi> has signed in as you. You can sign it out again
          under Profile, Devices.
        </p>
        <button type="button" class="button primary" onClick={onClose}>
          Done
        </button>
      </>
    );
  }
  if (left <= 0) {
    return (
      <>
        <p>That code has run out.</p>
        <button type="button" class="button primary" onClick={renew}>
          Make a new code
        </button>
      </>
    );
  }
  return (
    <div class="stack link-offer">
      <p>
        Scan this with the other device, or paste the link into another browser.
        {to && " You carry on there, as yourself."}
      </p>
      {preferences.streamer.value ? (
        <p class="empty muted">Hidden in streamer mode. Copying still works.</p>
      ) : (
        <>
          <QrCode text={link} label="QR code that signs you in" />
          <div>
            <p class="muted small">Or open {linkTo("/link")} and type</p>
            <p class="secret">{showCode(code)}</p>
          </div>
        </>
      )}
      <CopyButton text={link} label="Copy link" look="primary" />
      <p class="muted small figures">
        It works once, within <span role="timer">{clockTime(left)}</span>. Whoever uses it becomes
        you, so don't send it to anyone.
      </p>
    </div>
  );
}
