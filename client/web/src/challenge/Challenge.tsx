import { useState } from "preact/hooks";
import { DECK_SIZE } from "../engine/cards";
import { variantTag } from "../engine/variants";
import { request } from "../net/api";
import { asPlayer, linkTo, player as visitor } from "../net/session";
import { useAnswer } from "../net/useAnswer";
import { PlayedBefore } from "../profile/PlayedBefore";
import { rulesPath } from "../room/deals";
import { EnterButton } from "../room/EnterButton";
import { CopyButton } from "../ui/CopyButton";
import { Frame } from "../ui/Frame";
import { capitalised, clockTime, count, scoreTime } from "../ui/format";
import { Loading, Notice } from "../ui/Notice";
import { fullName, labelled } from "../ui/namesakes";
import { Unavailable } from "../ui/Unavailable";
import type { ViewedChallenge as Offer } from "../wire";
import { ATTEMPTS_PER_PAGE, Attempts } from "./Attempts";
import "./challenge.css";

const REFRESH_MS = 10_000;

/** A run to beat. Nothing here shows a card of the deal. */
export function Challenge({ id }: { id: string }) {
  const [offset, setOffset] = useState(0);
  const { answer: offer, refusal } = useAnswer(
    () => request<Offer>("GET", `/challenges/${id}?offset=${offset}&limit=${ATTEMPTS_PER_PAGE}`),
    [id, offset, visitor.value?.id],
    () => REFRESH_MS,
  );
  if (refusal?.code === "no_such_challenge") return <Withdrawn />;
  if (!offer) return refusal ? <Unavailable what="challenge" refusal={refusal} /> : <Loading />;
  return (
    <Frame title={`Beat ${fullName(offer)}'s run`}>
      <div class="challenge stack">
        <Invitation offer={offer} />
        <Attempts offer={offer} offset={offset} onPage={setOffset} />
      </div>
    </Frame>
  );
}

function Withdrawn() {
  const title = "There is no such challenge";
  return (
    <Frame title={title}>
      <Notice title={title} text="It may have been withdrawn, or the link was not copied whole." />
    </Frame>
  );
}

function Invitation({ offer }: { offer: Offer }) {
  const { id, cards, time_ms, time_limit, grade, variant, practice, running, unlisted } = offer;
  const own = offer.player === visitor.value?.id;
  const listed = offer.own !== null;
  const label = listed || unlisted ? "Race the ghost again" : "Race the ghost";
  return (
    <section class="challenge-offer felt on-felt">
      <h1>
        {own ? (
          "Can anyone beat your run?"
        ) : (
          <>
            Can you beat <bdi>{labelled(offer)}</bdi>?
          </>
        )}
      </h1>
      <p class="challenge-score figures">
        <span>
          <b>{cards}</b> {cards === 1 ? "card" : "cards"}
        </span>{" "}
        <span>
          in <b>{scoreTime(time_ms)}</b>
        </span>
      </p>
      <p>
        You get the same deal, and the ghost repeats the run beside you.{" "}
        {cards === DECK_SIZE
          ? "Get all 52 cards home sooner."
          : `Get more than ${count(cards, "card")} home, or as many sooner.`}
      </p>
      <div class="row">
        <EnterButton
          label={running ? "Resume your attempt" : label}
          ask={() => asPlayer("POST", `/challenges/${id}/attempt`)}
        />
        {own && <CopyButton look="large" label="Copy link" text={linkTo(`/challenge/${id}`)} />}
      </div>
      <PlayedBefore />
      {(running || offer.knows_deal) && (
        <p class="small">
          {running && "Your clock is running. "}
          {offer.knows_deal &&
            (listed
              ? "Your first attempt stands: a later one isn't listed."
              : "You know this deal already, so your attempts aren't listed.")}
        </p>
      )}
      {practice && (
        <p class="small">
          <span class="tag brass">Practice</span> This run was practice, where hints and unlimited
          undo are allowed.
        </p>
      )}
      <p class="small">
        {grade && `${capitalised(grade)} deal · `}
        {variantTag(variant) && `${variantTag(variant)} · `}
        {time_limit && `${clockTime(time_limit * 1000)} on the clock · `}
        <a href={rulesPath(variant)}>How to play</a>
      </p>
    </section>
  );
}
