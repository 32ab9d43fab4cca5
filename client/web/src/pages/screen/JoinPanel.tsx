import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { roomPath, showCode } from "../../browser/paths";
import { preferences } from "../../browser/preferences";
import type { Seated } from "../../net/seated";
import { linkTo } from "../../net/session";
import { QrCode } from "../../widgets/QrCode";

/** The way into the room. While it has no seat to give, the QR code leads to its watch page. */
export function JoinPanel({ room, lobby, code }: Seated & { code: string }) {
  const full =
    lobby.seats.filter(({ presence }) => presence !== "away").length >= room.policy.seats;
  const { locked } = lobby.settings;
  const closed = locked || full;
  const site = new URL(linkTo("/")).host;
  return (
    <section class="big-join" aria-label={t`Invitation`}>
      {preferences.streamer.value ? (
        <>
          <h2>
            {locked ? t`The seats are locked` : full ? t`Every seat is taken` : t`Want to race?`}
          </h2>
          {!closed && <p>{t`Ask the host for the invitation.`}</p>}
        </>
      ) : closed ? (
        <>
          <h2>{t`Scan to watch`}</h2>
          <QrCode text={linkTo(`/watch/${room.watch_code}`)} label={t`QR code of the watch link`} />
          <p>{locked ? t`The seats are locked.` : t`Every seat is taken.`}</p>
        </>
      ) : (
        <>
          <h2>{t`Scan to join`}</h2>
          <QrCode text={linkTo(roomPath(code))} label={t`QR code of the invitation`} />
          <p>
            <Trans comment="The room's code is on the next line.">
              Or go to <b translate={false}>{site}</b> and type
            </Trans>
          </p>
          <p class="big-code" translate={false}>
            {showCode(code)}
          </p>
        </>
      )}
    </section>
  );
}
