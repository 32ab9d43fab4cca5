import { useState } from "preact/hooks";
import { linkTo } from "../net/session";
import { preferences } from "../preferences";
import { BigScreenButton } from "../screen/BigScreenButton";
import { CopyButton } from "../ui/CopyButton";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { fullName } from "../ui/namesakes";
import { StreamerSwitch } from "../ui/Options";
import { QrCode } from "../ui/QrCode";
import { roomPath, showCode } from "./code";
import type { Seated } from "./seated";

const LOOPBACK = /^https?:\/\/(localhost|127\.[\d.]+|\[::1\])[:/]/;

/** `brief` is for a page that is mainly about something else. */
export function Invitation({ brief, ...seated }: Seated & { brief?: boolean }) {
  const { code } = seated.connection;
  const link = linkTo(roomPath(code));
  const host = seated.lobby.seats.find(({ player }) => player === seated.lobby.host);
  const { name } = seated.lobby.settings;
  const guest = !seated.connection.isHost.value;
  const hidden = preferences.streamer.value;
  return (
    <section class="felt on-felt banner invitation" aria-label="Invitation">
      {brief ? (
        <h2>Room for more</h2>
      ) : (
        <h1>
          {name ? (
            <bdi translate={false}>{name}</bdi>
          ) : guest && host ? (
            <>
              <bdi>{fullName(host)}</bdi>'s room
            </>
          ) : (
            "Invite your friends"
          )}
        </h1>
      )}
      <div class="invitation-text">
        <p class="invitation-code">{hidden ? "•••-•••-•••" : showCode(code)}</p>
        <p class="invitation-link small">
          {hidden ? "Hidden in streamer mode. Copying still works." : link}
        </p>
      </div>
      <div class="invitation-scan">
        {!hidden && <QrCode text={link} label="QR code of the invitation" />}
        {!guest && <BigScreenButton code={code} />}
      </div>
      <div class="row filled">
        <CopyButton text={link} label="Copy invitation" look="gold" />
        <WatchLinks {...seated} />
      </div>
      {!brief && !guest && LOOPBACK.test(link) && (
        <p class="invitation-note small">
          This link works on this computer only. For friends on your network, start the server with{" "}
          <code>--lan</code>.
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
      name: "watch link",
      note: "Lets anyone follow the room. It gives nobody a seat.",
    },
    {
      path: "overlay",
      name: "overlay link",
      note: "Standings and clock on a transparent page. Add it to OBS as a browser source.",
    },
  ];
  return (
    <>
      <button type="button" class="button" onClick={() => setOpen(true)}>
        <Icon name="eye" />
        Spectators
      </button>
      {open && (
        <Dialog title="Spectators and streams" onClose={() => setOpen(false)}>
          {links.map(({ path, name, note }) => {
            const link = linkTo(`/${path}/${room.watch_code}`);
            return (
              <div key={path} class="field">
                <CopyButton text={link} label={`Copy ${name}`} />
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
