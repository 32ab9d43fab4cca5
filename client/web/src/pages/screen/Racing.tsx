import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { afterWinRule, withVariant } from "../../language/deals";
import { cardCount } from "../../language/format";
import type { Seated } from "../../net/seated";
import { TeamTag } from "../../parts/match/TeamTag";
import { roundName } from "../../parts/match/words";
import { Calls, useCalls } from "../../parts/spectate/Calls";
import { WatchedCountdown } from "../../parts/spectate/RoundStatus";
import { Track } from "../../parts/spectate/Track";
import { PlayerName } from "../../parts/standings/Standings";
import { isGolden, starters } from "../../parts/standings/verdict";
import type { Standing } from "../../wire";
import { Fitted } from "./Fitted";

const LANE = { width: 26, height: 1.5 };
/** With more racers than this, lanes are shorter, and only the leaders have labels. */
const MOST_FULL_LANES = 40;
const SHORT_LANE = { ...LANE, width: 16 };
/** So few racers have room for two lines each. */
const MOST_TALL_LANES = 4;
const LEADERS = 3;
/** In a smaller field, the top of the track shows the leaders well enough. */
const FEWEST_FOR_LEADERS = 9;

export function Starting({ connection, room, lobby }: Seated) {
  return (
    <section class="big-starting">
      <h2>{withVariant(roundName(room, connection.match.value), room.deal?.rules.variant)}</h2>
      <WatchedCountdown connection={connection} />
      <p>{t`Most cards wins. Between equals, whoever got there first.`}</p>
      <p>{afterWinRule(lobby.settings.after_win)}</p>
    </section>
  );
}

/** A round under way: every racer on the track, the leaders and the commentary. */
export function Racing({ connection, lobby }: Seated) {
  const calls = useCalls(connection);
  const standings = connection.standings.value;
  const teams = new Map(lobby.seats.map(({ player, team }) => [player, team]));
  const labelOf = ({ player }: Standing) => <TeamTag team={teams.get(player) ?? null} />;
  const crowded = standings.length > MOST_FULL_LANES;
  const tall = standings.length <= MOST_TALL_LANES;
  const largest = standings.length < FEWEST_FOR_LEADERS ? 1.7 : 1.15;
  return (
    <div class="big-race" data-crowded={crowded}>
      {standings.length >= FEWEST_FOR_LEADERS && (
        <Leaders standings={standings} labelOf={labelOf} />
      )}
      <Fitted count={standings.length} item={crowded ? SHORT_LANE : LANE} largest={largest}>
        {({ columns }) => (
          <div data-lanes={columns > 1 ? "packed" : tall ? "tall" : "wide"}>
            <Track standings={standings} calls={calls} columns={columns} labelOf={labelOf} />
          </div>
        )}
      </Fitted>
      <div class="big-foot">
        <Calls
          calls={calls}
          note={t`The first to get all 52 cards up wins, or else the most cards.`}
        />
        <p class="big-key muted">
          <span>
            <i class="key-reserve reserve-edges" /> {t`Reserve left`} <i class="key-runner" />{" "}
            {t`Cards up`}
          </span>
          {afterWinRule(lobby.settings.after_win)}
        </p>
      </div>
    </div>
  );
}

/** Everybody starts with one card, so nobody leads until they have sent another up. */
function Leaders(props: {
  standings: readonly Standing[];
  labelOf: (one: Standing) => ComponentChildren;
}) {
  const { standings, labelOf } = props;
  const leaders = starters(standings)
    .slice(0, LEADERS)
    .filter(({ cards }) => cards > 1);
  return (
    <ol class="big-leaders plain-list figures" aria-label={t`Leaders`}>
      {leaders.map((standing) => (
        <li key={standing.player} data-gold={isGolden(standing)}>
          <span class="standing-rank">{standing.rank}</span>
          <PlayerName {...standing} />
          {labelOf(standing)}
          <b>
            <span aria-hidden="true">{standing.cards}</span>
            <span class="visually-hidden">{cardCount(standing.cards)}</span>
          </b>
        </li>
      ))}
    </ol>
  );
}
