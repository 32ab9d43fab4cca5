import type { Lockout } from "../net/session";
import { Frame } from "../ui/Frame";
import { Notice } from "../ui/Notice";

const NOTICES: Record<Lockout, { title: string; text: string }> = {
  banned: {
    title: "You are banned from this server",
    text: "Its operator has shut this player out. Only they can lift the ban.",
  },
  signed_out: {
    title: "You have been signed out",
    text: "Another device signed this browser out or deleted its player, or its cookies were cleared.",
  },
  deleted: {
    title: "You have been deleted",
    text: "Your runs are anonymous now. If you play again, it is as a new guest.",
  },
};

/** It takes the place of any page, so every link out of it loads a fresh one. */
export function LockedOut({ why }: { why: Lockout }) {
  return (
    <div
      onClickCapture={(event) =>
        (event.target as Element).closest("a")?.setAttribute("target", "_self")
      }
    >
      <Frame title={NOTICES[why].title}>
        <Notice {...NOTICES[why]}>
          {why === "signed_out" && (
            <a class="button primary" href="/link">
              Sign in again
            </a>
          )}
        </Notice>
      </Frame>
    </div>
  );
}
