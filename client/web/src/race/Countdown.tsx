import { t } from "@lingui/core/macro";
import { useEffect } from "preact/hooks";
import { playSound } from "../browser/sound";
import { dealName } from "../language/deals";
import type { Seated } from "../net/seated";
import { roundName } from "../parts/match/words";
import { secondsTo, useNow } from "../widgets/time";

export function Countdown({ connection, room }: Seated) {
  const { kind, clock, deal } = room;
  const seconds = secondsTo(clock?.starts_at ?? 0, useNow(connection.socket, 50));
  useEffect(() => playSound("tick"), [seconds]);
  useEffect(() => () => void (connection.own.game.peek() && playSound("go")), []);
  const ahead = connection.standing.value?.head_start;
  const facts = [
    kind === "daily"
      ? t`The daily`
      : kind === "deal"
        ? t`Group deal`
        : roundName(room, connection.match.value),
    dealName(deal),
    deal?.rules.restart && t`Second chances`,
  ];
  return (
    <div class="countdown felt on-felt">
      <p class="eyebrow">{facts.filter(Boolean).join(" · ")}</p>
      <p class="countdown-number" aria-live="assertive">
        <span key={seconds}>{seconds}</span>
      </p>
      {!!ahead && <p>{t`You have a head start, so your game is already under way.`}</p>}
      <p class="small">
        {t`Deck hash`} <code>{deal?.deck_hash.slice(0, 12)}</code>
      </p>
    </div>
  );
}
