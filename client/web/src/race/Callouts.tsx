// Passing notes on the round's end and on a personal best. A screen reader hears these notes.

import { plural, t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useEffect, useState } from "preact/hooks";
import { playSound } from "../browser/sound";
import { fullName } from "../language/names";
import type { Seated } from "../net/seated";
import { useAnswer } from "../net/useAnswer";
import { bestToBeat, rememberBests } from "../room/Feats";
import { LAST_MINUTE_MS, useAfter, useNow } from "../widgets/time";

/** How long a passing note stays up. */
export const SHOWN_MS = 3500;

export function Callouts({ connection, lobby, playing }: Seated & { playing: boolean }) {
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
    playing &&
    (clock?.reason === "limit" || (clock?.reason === "win" && lobby.settings.after_win !== 60)) &&
    left <= LAST_MINUTE_MS &&
    length > LAST_MINUTE_MS;
  useEffect(() => {
    if (lastMinute) tell(() => t`Last minute!`);
  }, [lastMinute]);

  const closing = clock?.reason === "win";
  const standings = connection.standings.value;
  const winner =
    standings.find((one) => one.state === "won" && one.kind === "person" && !one.program) ??
    (closing ? standings[0] : undefined);
  useEffect(() => {
    if (!winner) return;
    const [name, seconds] = [fullName(winner), Math.round(left / 1000)];
    tell(() =>
      closing
        ? t`${name} has all 52. The round closes in ${plural(seconds, { one: "# second", other: "# seconds" })}.`
        : t`${name} has all 52. Keep going!`,
    );
  }, [!winner, closing]);

  useEffect(() => {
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

/** A note for the moment at which a racer has more cards up than in their personal best. */
export function BestNews(seated: Seated) {
  const cards = seated.connection.standing.value?.cards ?? 0;
  // Asking after the first card, and not at the deal, spreads out a large room's requests.
  const scored = cards > 1 && seated.room.policy.counts;
  useAnswer(async () => {
    if (scored) await rememberBests(seated);
  }, [scored]);
  const best = bestToBeat(seated);
  return best && cards > best.cards ? <BestPassed cards={best.cards} /> : null;
}

function BestPassed({ cards }: { cards: number }) {
  const over = useAfter(SHOWN_MS);
  useEffect(() => playSound("feat"), []);
  return over ? null : <p class="callout good">{t`A personal best! Your old one was ${cards}.`}</p>;
}
