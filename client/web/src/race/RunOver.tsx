import { plural, t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { ordinal } from "../language/format";
import { announce } from "../widgets/announce";
import type { Standing } from "../wire";

interface Props {
  standing: Standing;
  timeUp: boolean;
  onWatch: () => void;
  /** What else there is to do meanwhile. */
  children: ComponentChildren;
}

/** Lies over the table of a racer who is done while the round runs on. */
export function RunOver({ standing, timeUp, onWatch, children }: Props) {
  const { state } = standing;
  return (
    <div class="race-done on-felt">
      <section class="panel stack" role="status">
        {state === "racing" ? (
          <p>{timeUp ? t`Time is up.` : t`Sending your last moves…`}</p>
        ) : (
          <>
            <h2 ref={announce}>{headline(standing)}</h2>
            <p class="muted">{detail(standing)}</p>
            <button type="button" class="button gold large" onClick={onWatch}>
              {t`Watch the others`}
            </button>
            {children}
          </>
        )}
      </section>
    </div>
  );
}

function headline({ state, cards, started, for_fun, rank }: Standing): string {
  if (!started) return t`You didn't start`;
  if (state !== "won")
    return t`You finished with ${plural(cards, { one: "# card", other: "# cards" })}`;
  // Nobody can beat the first to get every card up.
  return rank === 1 && !for_fun ? t`You won!` : t`All 52 cards up!`;
}

function detail({ state, started, for_fun, rank }: Standing): string {
  if (!started) return t`Your run ended before its first move.`;
  if (for_fun) return t`You played for fun. Others are still racing.`;
  const place = ordinal(rank);
  if (state !== "won") return t`You are ${place} for now. Others are still racing.`;
  return t`You were ${place} to get every card up. Others are still racing.`;
}
