import { announce } from "../../ui/announce";
import { count, ordinal } from "../../ui/format";
import type { Standing } from "../../wire";

interface Props {
  standing: Standing;
  timeUp: boolean;
  onWatch: () => void;
}

/** Lies over the table of a racer who is done while the round runs on. */
export function RunOver({ standing, timeUp, onWatch }: Props) {
  const { state } = standing;
  return (
    <div class="race-done on-felt">
      <section class="panel stack" role="status">
        {state === "racing" ? (
          <p>{timeUp ? "Time is up." : "Sending your last moves…"}</p>
        ) : (
          <>
            <h2 ref={announce}>{headline(standing)}</h2>
            <p class="muted">{detail(standing)}</p>
            <button type="button" class="button gold large" onClick={onWatch}>
              Watch the others
            </button>
          </>
        )}
      </section>
    </div>
  );
}

function headline({ state, cards, started, rank }: Standing): string {
  if (!started) return "You didn't start";
  if (state !== "won") return `You finished with ${count(cards, "card")}`;
  // Nobody can beat the first to get every card up.
  return rank === 1 ? "You won!" : "All 52 cards up!";
}

function detail({ state, started, rank }: Standing): string {
  if (!started) return "No move came in the first minute, so this round doesn't count for you.";
  if (state !== "won") return `You are ${ordinal(rank)} for now. Others are still racing.`;
  return `You were ${ordinal(rank)} to get every card up. Others are still racing.`;
}
