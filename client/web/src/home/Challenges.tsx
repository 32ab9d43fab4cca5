import { withVariant } from "../engine/variants";
import { request } from "../net/api";
import { player } from "../net/session";
import { useAnswer } from "../net/useAnswer";
import { count, scoreText } from "../ui/format";
import { Listed } from "../ui/Listed";
import { fullName, toldApart } from "../ui/namesakes";
import type { ChallengeList, ViewedChallenge } from "../wire";

const REFRESH_MS = 30_000;
const OUTCOMES = { won: "beat it", tied: "tied it", lost: "fell short" };

/** The "beat my run" links that the player has made or tried. */
export function Challenges() {
  const you = player.value?.id;
  const { answer } = useAnswer(
    async () => (you ? request<ChallengeList>("GET", "/challenges?limit=0") : null),
    [you],
    (list) => (list?.challenges.length ? REFRESH_MS : null),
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
            note={withVariant(howItWent(challenge), challenge.variant)}
          />
        ))}
      </ul>
    </section>
  );
}

function howItWent({ own: first, tried, beaten, unlisted }: ViewedChallenge): string {
  if (first) {
    const latest = unlisted ? ` Your latest ${OUTCOMES[unlisted.outcome]}.` : "";
    return `Your first attempt ${OUTCOMES[first.outcome]}, with ${count(first.cards, "card")}.${latest}`;
  }
  return tried ? `${tried} tried, ${beaten} beat it` : "No challengers yet";
}
