import { plural, t } from "@lingui/core/macro";
import { afterWinRule } from "../../language/deals";
import type { Seated } from "../../net/seated";
import { TeamTag } from "../../parts/match/TeamTag";
import { matchOf } from "../../parts/match/words";
import { Handicap, PlayerName } from "../../parts/standings/Standings";
import type { Seat } from "../../wire";
import { Fitted } from "./Fitted";

const NAME = { width: 9.5, height: 1.6 };
/** The ems that a name needs beside it for a head start or for extra cards. */
const TAG_WIDTH = 3;

/** The lobby: the racers' names as they arrive, in their teams if there are any. */
export function Arrivals({ lobby }: Seated) {
  const { seats, settings } = lobby;
  const here = seats.filter(({ presence }) => presence !== "away");
  const racers = here.filter((seat) => !seat.sitting_out);
  const sides = settings.teams
    ? Array.from({ length: settings.teams }, (_, i) => racers.filter(({ team }) => team === i + 1))
    : [racers];
  const most = Math.max(...sides.map((side) => side.length));
  const tags = Math.max(0, ...racers.map((seat) => +!!seat.head_start + +!!seat.handicap));
  const sittingOut = here.length - racers.length;
  const facts = [
    settings.rounds && matchOf(settings),
    sittingOut > 0 && plural(sittingOut, { one: "# sitting out", other: "# sitting out" }),
  ];
  const arrived = racers.length;
  return (
    <section class="big-arrivals" aria-label={t`Racers`}>
      <h2>
        {arrived ? plural(arrived, { one: "# racer", other: "# racers" }) : t`Who's racing?`}{" "}
        <small>{facts.filter(Boolean).join(" · ")}</small>
      </h2>
      <div class="big-sides">
        {sides.map((side, i) => (
          <div key={i}>
            {settings.teams && <TeamTag team={i + 1} />}
            <Names seats={side} roomFor={most} tags={tags} />
          </div>
        ))}
      </div>
      <p class="muted">{afterWinRule(settings.after_win)}</p>
    </section>
  );
}

/** Every team's names are fitted as if it were the largest, so that all are the same size. */
function Names({
  seats,
  roomFor,
  tags,
}: {
  seats: readonly Seat[];
  roomFor: number;
  tags: number;
}) {
  return (
    <Fitted count={roomFor} item={{ ...NAME, width: NAME.width + tags * TAG_WIDTH }} largest={1.8}>
      {({ columns }) => (
        <ul class="big-names plain-list" style={{ "--columns": columns }}>
          {seats.map((seat) => (
            <li key={seat.player}>
              <PlayerName {...seat} />
              <Handicap {...seat} />
            </li>
          ))}
        </ul>
      )}
    </Fitted>
  );
}
