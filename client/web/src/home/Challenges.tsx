import { request } from "../net/api";
import { player } from "../net/session";
import { useAnswer } from "../net/useAnswer";
import { count, scoreText } from "../ui/format";
import { Listed } from "../ui/Listed";
import { fullName, toldApart } from "../ui/namesakes";
import type { Challenge, ChallengeList } from "../wire";

const OUTCOMES = { won: "You beat it", tied: "You tied it", lost: "It beat you" };

/** The "beat my run" links that the player has made or tried. */
export function Challenges() {
  const you = player.value?.id;
  const { answer } = useAnswer(
    async () => (you ? request<ChallengeList>("GET", "/challenges") : null),
    [you],
  );
  if (!answer?.challenges.length) return null;
  return (
    <section class="panel stack" aria-label="Your challenges">
      <h2>Your challenges</h2>
      <ul class="listing plain-list">
        {toldApart(answer.challenges).map((challenge) => (
          <Listed
            key={challenge.id}
            heading={
              <a class="name" href={`/challenge/${challenge.id}`}>
                {challenge.player === you ? "Your" : `${fullName(challenge)}'s`}{" "}
                {scoreText(challenge)}
              </a>
            }
            note={howItWent(challenge, you)}
          />
        ))}
      </ul>
    </section>
  );
}

function howItWent({ attempts }: Challenge, you?: string): string {
  const own = attempts.find(({ player }) => player === you);
  if (own) return `${OUTCOMES[own.outcome]}: you reached ${count(own.cards, "card")}`;
  if (!attempts.length) return "Nobody has tried it yet";
  return `${attempts.length} tried, ${attempts.filter(({ outcome }) => outcome === "won").length} beat it`;
}
