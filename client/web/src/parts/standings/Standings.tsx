import { plural, t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { DECK_SIZE } from "../../engine/cards";
import { cardCount, ordinal, percentage, scoreTime } from "../../language/format";
import { type Labelled, shownName, type Tagged } from "../../language/names";
import type { Standing } from "../../wire";
import { Reportable } from "../frame/Reporting";
import { coloured, Mark, type Marked } from "./Mark";
import { counts, isGolden, placeOf, secondsBetween } from "./verdict";

/** A `note` takes the place of the line about the racer's reserve. */
export type Noted = Standing & { note?: string };

interface Props {
  standings: readonly Noted[];
  you?: string | null;
  /** Given once the round has closed. Each place then says why it is what it is. */
  winners?: readonly string[] | null;
  /** The record, if the round is a daily. */
  daily?: string | null;
}

export function Standings({ standings, you, winners, daily }: Props) {
  return (
    <ol class="standings plain-list figures" aria-label={t`Standings`}>
      {standings.map((standing, i) => (
        <li
          key={standing.player}
          data-you={standing.player === you}
          data-gold={isGolden(standing, winners)}
          data-state={standing.state}
          data-started={standing.started}
          style={coloured(standing)}
        >
          <span class="standing-rank">{placeOf(standing)}</span>
          <span class="standing-who">
            <PlayerName {...standing} you={standing.player === you} daily={daily} />
            <ExtraCardsTag {...standing} />
          </span>
          <span class="standing-cards">
            <b>{standing.cards}</b>
            <span class="visually-hidden"> {t`of 52 cards`}</span>
          </span>
          <span class="standing-bar">
            <i style={{ transform: `scaleX(${standing.cards / DECK_SIZE})` }} />
          </span>
          <span class="standing-note">
            {standing.started && <HeadStartTag {...standing} />}
            {winners && counts(standing) ? reason(standing, standings[i - 1]) : progress(standing)}
          </span>
          <span class="standing-time">
            {standing.cards > standing.start_cards && scoreTime(standing.time_ms)}
          </span>
        </li>
      ))}
    </ol>
  );
}

/** A name, with a racer's mark and the label that a bot or a ghost carries. */
export function PlayerName({
  tag,
  program,
  mark,
  emoji,
  you,
  daily,
  plain,
  ...who
}: Tagged<Labelled> &
  Marked & {
    you?: boolean;
    /** The record of the daily that the name stands beside, which can be reported too. */
    daily?: string | null;
    /** The name is part of a control or a picture, so a tap on it offers no report. */
    plain?: boolean;
  }) {
  const { kind, name, player = "" } = who;
  return (
    <>
      <Mark mark={mark} emoji={emoji} />
      <Reportable
        look="name"
        title={shownName(who)}
        player={plain ? "" : player}
        {...{ name, tag, daily }}
      >
        {shownName(who, "short")}
      </Reportable>
      {tag && <span class="name-tag">#{tag}</span>}
      {kind !== "person" && <span class="tag">{kind === "bot" ? t`bot` : t`ghost`}</span>}
      {program && <span class="tag">{t`bot`}</span>}
      {you && <span class="tag good">{t`you`}</span>}
    </>
  );
}

/** The help that a racer has been given: a head start, and extra cards. */
export function Handicap(racer: Pick<Standing, "handicap" | "head_start">) {
  return (
    <>
      <HeadStartTag {...racer} />
      <ExtraCardsTag {...racer} />
    </>
  );
}

export function HeadStartTag({ head_start }: Pick<Standing, "head_start">) {
  if (!head_start) return null;
  return (
    <span class="tag brass handicap head-start" title={t`Head start`}>
      <span class="visually-hidden">{t`Head start`} </span>
      <span aria-hidden="true">»</span>
      {percentage(head_start)}
    </span>
  );
}

function ExtraCardsTag({ handicap }: Pick<Standing, "handicap">) {
  if (!handicap) return null;
  return (
    <span class="tag brass handicap" title={t`Extra cards`}>
      <span class="visually-hidden">{t`Extra cards`} </span>+{handicap}
    </span>
  );
}

/** "Head start 40%". */
export function headStartOf(percent: number): string {
  const share = percentage(percent);
  return t`Head start ${share}`;
}

function progress({ state, started, for_fun, reserve_count, note }: Noted): string {
  if (note) return note;
  if (!started) return t`Didn't start`;
  if (for_fun) return t`For fun`;
  if (state !== "racing") return state === "won" ? t`All cards up` : t`Finished`;
  return reserve_count ? t`${reserve_count} in reserve` : t`Reserve cleared`;
}

/** Cards decide a place, and then the time at which they were reached. */
function reason(standing: Standing, above?: Standing): string {
  const { cards, rank } = standing;
  if (!above) return cards === DECK_SIZE ? t`All cards up` : cardCount(cards);
  const place = ordinal(above.rank);
  if (above.rank === rank) return t`Tied for ${place} on cards and time`;
  const behind = above.cards - cards;
  if (behind > 0)
    return t`${plural(behind, { one: "# card", other: "# cards" })} fewer than ${place}`;
  const gap = secondsBetween(above, standing);
  return t`Same cards as ${place}, ${gap} later`;
}

/** A bare count of cards, which a screen reader hears with its unit. */
export function CardFigure({ cards }: { cards: number }) {
  const unit = plural(cards, { one: "card", other: "cards" });
  return (
    <Trans>
      {cards}
      <span class="visually-hidden"> {unit}</span>
    </Trans>
  );
}
