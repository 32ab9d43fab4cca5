import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useState } from "preact/hooks";
import { roomPath, showCode } from "../browser/paths";
import { preferences } from "../browser/preferences";
import { fullName } from "../language/names";
import type { Seated } from "../net/seated";
import { linkTo } from "../net/session";
import { BigScreenButton } from "../parts/entry/BigScreenButton";
import { StreamerSwitch } from "../parts/frame/Options";
import { CopyButton } from "../widgets/CopyButton";
import { Dialog } from "../widgets/Dialog";
import { Fold } from "../widgets/Fold";
import { Icon } from "../widgets/Icon";
import { QrCode } from "../widgets/QrCode";

const LOOPBACK = /^https?:\/\/(localhost|127\.[\d.]+|\[::1\])[:/]/;

/** For a page that is mainly about something else. */
export function InvitationFold(seated: Seated) {
  return (
    <Fold title={t`Invite your friends`}>
      <InvitationPanel {...seated} brief />
    </Fold>
  );
}

export function InvitationPanel({ brief, ...seated }: Seated & { brief?: boolean }) {
  const { code } = seated.connection;
  const link = linkTo(roomPath(code));
  const seat = seated.lobby.seats.find(({ player }) => player === seated.lobby.host);
  const host = seat && fullName(seat);
  const { name } = seated.lobby.settings;
  const guest = !seated.connection.isHost.value;
  const hidden = preferences.streamer.value;
  return (
    <section class="felt on-felt banner invitation" aria-label={t`Invitation`}>
      {!brief && (
        <h1 class="sentence">
          {name ? (
            <bdi translate={false}>{name}</bdi>
          ) : guest && host ? (
            <Trans>
              <bdi>{host}</bdi>'s room
            </Trans>
          ) : (
            t`Invite your friends`
          )}
        </h1>
      )}
      <div class="invitation-text">
        <p class="invitation-code">{hidden ? "•••-•••-•••" : showCode(code)}</p>
        <p class="invitation-link small">
          {hidden ? t`Hidden in streamer mode. Copying still works.` : link}
        </p>
      </div>
      <div class="invitation-scan">
        {!hidden && <QrCode text={link} label={t`QR code of the invitation`} />}
        {!guest && <BigScreenButton code={code} />}
      </div>
      <div class="row filled">
        <CopyButton text={link} label={t`Copy invitation`} look="gold" />
        <WatchLinks {...seated} />
      </div>
      {!brief && !guest && LOOPBACK.test(link) && (
        <p class="invitation-note small">
          <Trans>
            This link works on this computer only. For friends on your network, start the server
            with <code class="flag">--lan</code>.
          </Trans>
        </p>
      )}
    </section>
  );
}

export function WatchLinks({ room }: Seated) {
  const [open, setOpen] = useState(false);
  const links = [
    {
      path: "watch",
      label: t`Copy watch link`,
      note: t`Lets anyone follow the room. It gives nobody a seat.`,
    },
    {
      path: "overlay",
      label: t`Copy overlay link`,
      note: t`Standings and clock on a transparent page. Add it to OBS as a browser source.`,
    },
  ];
  return (
    <>
      <button type="button" class="button" onClick={() => setOpen(true)}>
        <Icon name="eye" />
        {t`Spectators`}
      </button>
      {open && (
        <Dialog title={t`Spectators and streams`} onClose={() => setOpen(false)}>
          {links.map(({ path, label, note }) => {
            const link = linkTo(`/${path}/${room.watch_code}`);
            return (
              <div key={path} class="field">
                <CopyButton text={link} label={label} />
                <p class="muted small">{note}</p>
                <a class="small" href={link} target="_blank" rel="noopener">
                  <code>{link}</code>
                </a>
              </div>
            );
          })}
          <StreamerSwitch />
        </Dialog>
      )}
    </>
  );
}
