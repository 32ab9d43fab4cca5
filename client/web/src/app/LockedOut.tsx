import { t } from "@lingui/core/macro";
import { useEffect } from "preact/hooks";
import { toast } from "../browser/toast";
import type { Lockout } from "../net/session";
import { Frame } from "../parts/frame/Frame";
import { Notice } from "../widgets/Notice";

const notices = (): Record<Lockout, { title: string; text: string }> => ({
  banned: {
    title: t`You are banned from this server`,
    text: t`Its operator has shut this player out. Only they can lift the ban.`,
  },
  signed_out: {
    title: t`You have been signed out`,
    text: t`Another tab or device signed this browser out or deleted its player, or its cookies were cleared.`,
  },
  deleted: {
    title: t`You have been deleted`,
    text: t`Your runs are anonymous now. If you play again, it is as a new guest.`,
  },
  no_cookies: {
    title: t`Cookies are needed to play`,
    text: t`This browser is blocking the cookie that remembers who you are. Allow cookies for this site, then try again.`,
  },
});

/** It takes the place of any page, so every link out of it loads a fresh one. */
export function LockedOut({ why }: { why: Lockout }) {
  // The request that failed has shown a toast, which this page would only repeat.
  useEffect(() => toast(""), []);
  const notice = notices()[why];
  return (
    <div
      onClickCapture={(event) =>
        (event.target as Element).closest("a")?.setAttribute("target", "_self")
      }
    >
      <Frame title={notice.title}>
        <Notice {...notice}>
          {why === "signed_out" && (
            <a class="button primary" href="/link">
              {t`Sign in again`}
            </a>
          )}
          {why === "no_cookies" && (
            <button type="button" class="button primary" onClick={() => location.reload()}>
              {t`Try again`}
            </button>
          )}
        </Notice>
      </Frame>
    </div>
  );
}
