// What a racer is told about the round's end. A screen reader hears notes, never the standings.

import { plural, t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useEffect, useState } from "preact/hooks";
import { playSound } from "../../sound";
import { fullName } from "../../ui/namesakes";
import { useNow } from "../../ui/useNow";
import { LAST_MINUTE_MS } from "../clock";
import type { Seated } from "../seated";

/** How long a passing note stays up. */
export const SHOWN_MS = 3500;

export function Callouts({ connection, playing }: Seated & { playing: boolean }) {
  const now = useNow(connection.socket, 250);
  const clock = connection.clock.value;
  const [news, setNews] = useState({ text: (): string => "", at: 0 });
  function tell(text: () => string): void {
    if (!playing) return;
    setNews({ text, at: now });
    playSound("lastMinute");
  }

  const left = (clock?.ends_at ?? Number.POSITIVE_INFINITY) - now;
  const seconds = Math.max(0, Math.ceil(left / 1000));
  const length = (clock?.ends_at ?? 0) - (clock?.starts_at ?? 0);
  const lastMinute =
    playing && clock?.reason === "limit" && left <= LAST_MINUTE_MS && length > LAST_MINUTE_MS;
  useEffect(() => {
    if (lastMinute) tell(() => t`Last minute!`);
  }, [lastMinute]);

  useEffect(() => {
    const standings = connection.standings.peek();
    const winner =
      standings.find((one) => one.state === "won" && one.kind === "person" && !one.program) ??
      standings[0];
    if (winner && clock?.reason === "win") {
      const [name, seconds] = [fullName(winner), Math.round(left / 1000)];
      tell(
        () =>
          t`${name} has all 52. The round closes in ${plural(seconds, { one: "# second", other: "# seconds" })}.`,
      );
    }
    if (clock?.reason === "idle" && playing) playSound("lastMinute");
  }, [clock?.reason]);

  return (
    <>
      {playing && clock?.reason === "idle" && (
        <p class="callout urgent">
          <span>
            <Trans comment="A screen reader skips the tagged part.">
              Still there? Make a move, or the round closes
              <span aria-hidden="true"> in {seconds} s</span>.
            </Trans>
          </span>
        </p>
      )}
      {playing && now - news.at < SHOWN_MS && <p class="callout">{news.text()}</p>}
    </>
  );
}
