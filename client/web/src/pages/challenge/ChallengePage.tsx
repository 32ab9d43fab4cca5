import { plural, t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useState } from "preact/hooks";
import { rulesPath } from "../../browser/paths";
import { DECK_SIZE } from "../../engine/cards";
import { gradedDeal, variantTag } from "../../language/deals";
import { clockTime, scoreTime, sentences } from "../../language/format";
import { fullName, labelled } from "../../language/names";
import { request } from "../../net/api";
import { asPlayer, linkTo, player as visitor } from "../../net/session";
import { useAnswer } from "../../net/useAnswer";
import { EnterButton, enterRoom } from "../../parts/entry/EnterButton";
import { Frame } from "../../parts/frame/Frame";
import { Unavailable } from "../../parts/frame/Unavailable";
import { NameForm } from "../../parts/player/NameForm";
import { PlayedBefore } from "../../parts/player/SignIn";
import { CopyButton } from "../../widgets/CopyButton";
import { Loading } from "../../widgets/Notice";
import type { ViewedChallenge } from "../../wire";
import { ATTEMPTS_PER_PAGE, Attempts } from "./Attempts";

const REFRESH_MS = 10_000;

/** A run to beat. Nothing here shows a card of the deal. */
export function ChallengePage({ id }: { id: string }) {
  const [offset, setOffset] = useState(0);
  const { answer: offer, refusal } = useAnswer(
    () =>
      request("GET", "/api/challenges/{challenge_id}", {
        path: { challenge_id: id },
        query: { offset, limit: ATTEMPTS_PER_PAGE },
      }),
    [id, offset, visitor.value?.id],
    () => REFRESH_MS,
  );
  if (refusal && (!offer || refusal.code === "no_such_challenge")) {
    const why = t`It may have been withdrawn, or the link was not copied whole.`;
    return <Unavailable what="challenge" refusal={refusal} whyMissing={why} />;
  }
  if (!offer) return <Loading />;
  const name = fullName(offer);
  return (
    <Frame title={t`Beat ${name}'s run`}>
      <div class="challenge stack">
        <Invitation offer={offer} />
        <Attempts offer={offer} offset={offset} onPage={setOffset} />
      </div>
    </Frame>
  );
}

function Invitation({ offer }: { offer: ViewedChallenge }) {
  const { id, cards, time_ms, time_limit, grade, variant, practice, running, unlisted } = offer;
  const own = offer.player === visitor.value?.id;
  const listed = offer.own !== null;
  const label = listed || unlisted ? t`Race the ghost again` : t`Race the ghost`;
  const name = labelled(offer);
  const time = scoreTime(time_ms);
  const limit = time_limit && clockTime(time_limit * 1000);

  const facts = [
    grade && gradedDeal(grade),
    variantTag(variant),
    limit && t`${limit} on the clock`,
  ];
  const unit = plural(cards, { one: "card", other: "cards" });
  const action = running ? t`Resume your attempt` : label;
  const attempt = () =>
    asPlayer("POST", "/api/challenges/{challenge_id}/attempt", { path: { challenge_id: id } });
  return (
    <section class="challenge-offer felt on-felt">
      <h1 class="sentence">
        {own ? (
          t`Can anyone beat your run?`
        ) : (
          <Trans>
            Can you beat <bdi>{name}</bdi>?
          </Trans>
        )}
      </h1>
      <p class="challenge-score figures">
        <Trans>
          <span>
            <b>{cards}</b> {unit}
          </span>{" "}
          <span>
            in <b>{time}</b>
          </span>
        </Trans>
      </p>
      <p>
        {sentences(
          t`You get the same deal, and the ghost repeats the run beside you.`,
          cards === DECK_SIZE
            ? t`Get all 52 cards home sooner.`
            : t`Get more than ${plural(cards, { one: "# card", other: "# cards" })} home, or as many sooner.`,
        )}
      </p>
      {own ? (
        <div class="row">
          <EnterButton label={action} ask={attempt} />
          <CopyButton
            look="large"
            label={t`Copy link`}
            share={t`Share link`}
            text={linkTo(`/challenge/${id}`)}
          />
        </div>
      ) : (
        <NameForm action={action} join={async () => enterRoom((await attempt()).code)} />
      )}
      <PlayedBefore />
      {(running || offer.knows_deal) && (
        <p class="small">
          {sentences(
            running && t`Your clock is running.`,
            offer.knows_deal &&
              (listed
                ? t`Your first attempt stands: a later one isn't listed.`
                : t`You know this deal already, so your attempts aren't listed.`),
          )}
        </p>
      )}
      {practice && (
        <p class="small">
          <span class="tag brass">{t`Practice`}</span>{" "}
          {t`This run was practice, where hints and unlimited undo are allowed.`}
        </p>
      )}
      <p class="small">
        {facts
          .filter(Boolean)
          .map((fact) => `${fact} · `)
          .join("")}
        <a href={rulesPath(variant)}>{t`How to play`}</a>
      </p>
    </section>
  );
}
