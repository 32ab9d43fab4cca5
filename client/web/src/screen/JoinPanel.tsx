import { linkTo } from "../net/session";
import { preferences } from "../preferences";
import { roomPath, showCode } from "../room/code";
import type { Seated } from "../room/seated";
import { QrCode } from "../ui/QrCode";

const MOST_SEATS = 100;

/** The way into the room. While it has no seat to give, the QR code leads to its watch page. */
export function JoinPanel({ room, lobby, code }: Seated & { code: string }) {
  const full = lobby.seats.filter(({ presence }) => presence !== "away").length >= MOST_SEATS;
  const closed = lobby.settings.locked ? "The seats are locked" : full && "Every seat is taken";
  return (
    <section class="big-join" aria-label="Invitation">
      {preferences.streamer.value ? (
        <>
          <h2>{closed || "Want to race?"}</h2>
          {!closed && <p>Ask the host for the invitation.</p>}
        </>
      ) : closed ? (
        <>
          <h2>Scan to watch</h2>
          <QrCode text={linkTo(`/watch/${room.watch_code}`)} label="QR code of the watch link" />
          <p>{closed}.</p>
        </>
      ) : (
        <>
          <h2>Scan to join</h2>
          <QrCode text={linkTo(roomPath(code))} label="QR code of the invitation" />
          <p>
            Or go to <b translate={false}>{new URL(linkTo("/")).host}</b> and type
          </p>
          <p class="big-code" translate={false}>
            {showCode(code)}
          </p>
        </>
      )}
    </section>
  );
}
