import { t } from "@lingui/core/macro";
import { useEffect } from "preact/hooks";
import { address } from "../../browser/router";
import { toast } from "../../browser/toast";
import { linkTo } from "../../net/session";
import { JoinForm } from "../../parts/entry/JoinForm";
import { Frame } from "../../parts/frame/Frame";
import { Notice } from "../../widgets/Notice";
import type { Problem } from "../../wire";

/** Without a `text`, the refusal's own message is shown. */
const notices = (): Record<string, { title: string; text?: string; retry?: string }> => ({
  taken_over: {
    title: t`You're playing somewhere else`,
    text: t`This room is open in another tab or window, and your seat went with it.`,
    retry: t`Play here`,
  },
  no_such_room: {
    title: t`There is no such room`,
    text: t`The code may be mistyped, or the room has expired: that happens after a day without visitors.`,
  },
  room_full: { title: t`This room is full`, retry: t`Try again` },
  room_locked: {
    title: t`This room is locked`,
    text: t`You can watch, or ask the host to unlock the seats.`,
    retry: t`Try again`,
  },
  left: {
    title: t`You have left this room`,
    text: t`The server had already heard that you were leaving.`,
    retry: t`Go back in`,
  },
  removed: { title: t`You're no longer in this room` },
  solo_room: { title: t`This game has one seat` },
  wrong_origin: { title: t`This is the wrong address` },
  no_websockets: { title: t`The live connection is blocked`, retry: t`Try again` },
  rate_limited: { title: t`Wait a moment`, retry: t`Try again` },
  unknown_player: {
    title: t`The server doesn't know you`,
    text: t`A seat needs a cookie. Allow cookies for this site, then try again.`,
    retry: t`Try again`,
  },
});

/** The server's own troubles, which need nothing from the player. */
const PASSING = ["unavailable", "unreachable"];
const RETRY_MS = 2000;

export function TurnedAway({ why, retry }: { why: Problem; retry: () => void }) {
  const notice = notices()[why.code] ?? { title: t`You couldn't be seated`, retry: t`Try again` };
  useEffect(() => toast(""), []);
  useEffect(() => {
    const timer = PASSING.includes(why.code) ? setTimeout(retry, RETRY_MS) : undefined;
    return () => clearTimeout(timer);
  }, [why]);
  // If the server no longer knows this page's player, only a reload makes a new guest.
  const again = why.code === "unknown_player" ? () => location.reload() : retry;
  const watchCode = why.params.watch_code;
  return (
    <Frame title={notice.title}>
      <Notice title={notice.title} text={notice.text ?? why.message}>
        {why.code === "no_such_room" && <JoinForm />}
        {why.code === "wrong_origin" && (
          <a class="button primary" href={linkTo(address.value)}>
            {t`Go there`}
          </a>
        )}
        {watchCode && (
          <a class="button primary" href={`/watch/${watchCode}`}>
            {t`Watch the race`}
          </a>
        )}
        {notice.retry && (
          <button type="button" class={`button ${watchCode ? "" : "primary"}`} onClick={again}>
            {notice.retry}
          </button>
        )}
      </Notice>
    </Frame>
  );
}
