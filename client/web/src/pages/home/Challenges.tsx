import { plural, t } from "@lingui/core/macro";
import { withVariant } from "../../language/deals";
import { scoreText, sentences } from "../../language/format";
import { fullName, type Tagged, toldApart } from "../../language/names";
import { request } from "../../net/api";
import { player } from "../../net/session";
import { useAnswer } from "../../net/useAnswer";
import { Listed } from "../../widgets/Listed";
import type { ViewedChallenge } from "../../wire";

const REFRESH_MS = 30_000;
const TRIES_NAMED = 3;

/** The "beat my run" links that the player has made or tried. */
export function Challenges() {
  const you = player.value?.id;
  const { answer } = useAnswer(
    async () => (you ? request("GET", "/api/challenges", { query: { limit: TRIES_NAMED } }) : null),
    [you],
    (list) => (list?.challenges.length ? REFRESH_MS : null),
  );
  if (!answer?.challenges.length) return null;
  return (
    <section class="panel stack" aria-label={t`Your challenges`}>
      <h2>{t`Your challenges`}</h2>
      <ul class="listing plain-list">
        {toldApart(answer.challenges).map((challenge) => (
          <Listed
            key={challenge.id}
            heading={
              <a class="name" href={`/challenge/${challenge.id}`}>
                {whoseRun(challenge, you)}
              </a>
            }
            note={withVariant(howItWent(challenge), challenge.variant)}
          />
        ))}
      </ul>
    </section>
  );
}

function whoseRun(challenge: Tagged<ViewedChallenge>, you?: string): string {
  const name = fullName(challenge);
  const score = scoreText(challenge);
  return challenge.player === you ? t`Your ${score}` : t`${name}'s ${score}`;
}

function whoTried({ tried, beaten, attempts }: ViewedChallenge): string {
  if (!tried) return t`No challengers yet`;
  const latest = toldApart(attempts).map((attempt) => {
    const name = fullName(attempt);
    const told = {
      won: t`${name} beat it.`,
      tied: t`${name} tied it.`,
      lost: t`${name} fell short.`,
    };
    return told[attempt.outcome];
  });
  return sentences(
    ...latest,
    tried > attempts.length &&
      t`${plural(tried, { one: "# tried", other: "# tried" })}, ${plural(beaten, { one: "# beat it", other: "# beat it" })}`,
  );
}

function howItWent(challenge: ViewedChallenge): string {
  const { own: first, unlisted } = challenge;
  if (!first) return whoTried(challenge);
  const { cards } = first;
  const atFirst = {
    won: t`Your first attempt beat it, with ${plural(cards, { one: "# card", other: "# cards" })}.`,
    tied: t`Your first attempt tied it, with ${plural(cards, { one: "# card", other: "# cards" })}.`,
    lost: t`Your first attempt fell short, with ${plural(cards, { one: "# card", other: "# cards" })}.`,
  };
  const lately = {
    won: t`Your latest beat it.`,
    tied: t`Your latest tied it.`,
    lost: t`Your latest fell short.`,
  };
  return sentences(atFirst[first.outcome], unlisted && lately[unlisted.outcome]);
}
