// A group's deal as a member sees it: on its page, and before and after the cards in their room.
import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { replayPath } from "../../browser/paths";
import { navigate } from "../../browser/router";
import { summedTime } from "../../language/days";
import { gradeName } from "../../language/deals";
import { list, ordinal, scoreText, sentences } from "../../language/format";
import { fullName, toldApart } from "../../language/names";
import { asPlayer, linkTo, player as visitor } from "../../net/session";
import { Failure, useAction } from "../../widgets/action";
import { CopyButton } from "../../widgets/CopyButton";
import { Icon } from "../../widgets/Icon";
import type { GroupDeal } from "../../wire";
import { attemptTerms } from "../daily/Banners";
import { ReviewLink } from "../replay/RunActions";
import { CardFigure, PlayerName } from "../standings/Standings";
import { isGolden } from "../standings/verdict";
import { canStart, dealTitle, endOf, placeIn } from "./useDeal";

const MOST_NAMED = 8;

interface Props {
  deal: GroupDeal;
  /** The button that leads to the cards. */
  play?: ComponentChildren;
  /** The score of a run that has just ended, which may not be in the standings. */
  result?: { cards: number; time_ms: number } | null;
}

export function DealView({ deal, play, result }: Props) {
  const you = visitor.value?.id;
  const own = placeIn(deal, you);
  const score = own ?? result;
  const waiting = deal.yet_to_play.some(({ player }) => player === you);
  const playable = !score && (!!deal.running || (waiting && canStart(deal)));
  const [place, total] = [own && ordinal(own.rank), deal.played];
  const time = endOf(deal);
  return (
    <div class="room" data-solo="true">
      <section class="felt on-felt banner stack day-banner">
        <div>
          <p class="eyebrow">
            <a href={`/groups/${deal.group}`}>
              <bdi>{deal.group_name}</bdi>
            </a>{" "}
            · {gradeName(deal.grade)}
          </p>
          <h1 class="sentence">{score ? scoreText(score) : dealTitle(deal)}</h1>
        </div>
        <p>
          {sentences(
            place && total > 1 && t`You are ${place} of ${total}.`,
            canStart(deal)
              ? t`The deal closes on ${time}, or once everyone has played.`
              : deal.closed_at
                ? t`This deal has closed.`
                : t`The deal closes when the last run ends.`,
            playable && (deal.running ? t`Your clock is running.` : attemptTerms(deal.time_limit)),
          )}
        </p>
        <div class="row filled">
          {playable && play}
          {deal.closed_at && deal.played > 1 && (
            <a class="button gold large" href={`/deals/${deal.id}/race`}>
              <Icon name="eye" />
              {t`Watch as one race`}
            </a>
          )}
          {!playable && <ReturnMatch deal={deal} />}
          {own?.record && <ReviewLink record={own.record} player={own.player} />}
          {canStart(deal) && (
            <CopyButton
              label={t`Copy link`}
              share={t`Share link`}
              text={linkTo(`/deals/${deal.id}`)}
            />
          )}
        </div>
      </section>
      {deal.played + deal.yet_to_play.length > 0 && <Places deal={deal} />}
    </div>
  );
}

function ReturnMatch({ deal }: { deal: GroupDeal }) {
  const post = useAction(async () => {
    const path = { deal_id: deal.id };
    const { id } = await asPlayer("POST", "/api/deals/{deal_id}/return-match", { path });
    navigate(`/deals/${id}`);
  });
  const label = t({ message: "Return match", comment: "Button: a new deal for the same group." });
  return deal.return_match ? (
    <a class="button" href={`/deals/${deal.return_match}`}>
      {label}
    </a>
  ) : (
    <>
      <button type="button" class="button" disabled={post.busy} onClick={post.run}>
        {label}
      </button>
      <Failure of={post} />
    </>
  );
}

function Places({ deal: { standings, yet_to_play } }: { deal: GroupDeal }) {
  const you = visitor.value?.id;
  const waiting = toldApart(yet_to_play, standings).map(fullName);
  const names = waiting.length > MOST_NAMED ? String(waiting.length) : list(waiting);
  return (
    <section class="panel stack" aria-label={t`Standings`}>
      <h2>{t`Standings`}</h2>
      {standings.length > 0 && (
        <ol class="entries plain-list figures">
          {toldApart(standings, yet_to_play).map((place) => {
            const name = fullName(place);
            return (
              <li key={place.player} data-you={place.player === you} data-gold={isGolden(place)}>
                <span class="standing-rank">{place.rank}</span>
                <span class="standing-who">
                  <PlayerName {...place} kind="person" />
                  {place.player === you && <span class="visually-hidden">{t`(you)`}</span>}
                </span>
                <b>
                  <CardFigure cards={place.cards} />
                </b>
                <span class="muted small">{summedTime(place.time_ms)}</span>
                {place.record && (
                  <a href={replayPath(place.record)} aria-label={t`Replay of ${name}`}>
                    <Icon name="eye" />
                  </a>
                )}
              </li>
            );
          })}
        </ol>
      )}
      {waiting.length > 0 && <p class="muted">{t`Yet to play: ${names}`}</p>}
    </section>
  );
}
