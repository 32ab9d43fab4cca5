import { t } from "@lingui/core/macro";
import { percentage, sentences } from "../language/format";
import { fullName } from "../language/names";
import { configurer, type Seated } from "../net/seated";
import { isUnderWay, teamName, termsOf } from "../parts/match/words";
import { PlayerName } from "../parts/standings/Standings";
import { Choices, Select } from "../widgets/Choices";
import type { Seat } from "../wire";
import { isGraded } from "./HeadStarts";

const MOST_ROUNDS = 15;
const MOST_EXTRA_CARDS = 25;
const HEAD_STARTS = [0, 10, 20, 30, 40, 50, 60, 70, 80];
/** Stands for a head start that the host has not chosen. */
const BY_PACE = -1;
const formats = () => ({
  points: { name: t`Points`, note: t`Whoever has the most points at the end is the champion.` },
  knockout: {
    name: t`Knockout`,
    note: t`The lowest go out after each round, until two are left. They play on for fun.`,
  },
});

const range = (from: number, to: number): number[] =>
  Array.from({ length: to - from + 1 }, (_, i) => from + i);

/** The host's less usual choices: any number of rounds, knockout, teams and handicaps. */
export function MatchOptions(seated: Seated) {
  const { connection, lobby } = seated;
  const { settings } = lobby;
  const terms = termsOf(settings);
  const seats = lobby.seats.filter(({ presence }) => presence !== "away");
  return (
    <>
      {isUnderWay(connection.match.value) ? (
        <p>
          {t({
            message: `This match is fixed at ${terms}.`,
            comment: "The terms are like “5 rounds, knockout, 2 teams”.",
          })}
        </p>
      ) : (
        <Terms {...seated} />
      )}
      <div class="field">
        <h3>{settings.teams ? t`Teams and handicaps` : t`Handicaps`}</h3>
        <p class="muted small">
          {sentences(
            t`A head start plays that much of a winning game before the race begins.`,
            t`Extra cards count only when points are given, and everybody sees them.`,
            !!settings.teams && t`Anyone whom you don't place joins the smallest team.`,
          )}
        </p>
        <ul class="seat-terms plain-list">
          {seats.map((seat) => (
            <SeatTerms key={seat.player} {...seated} seat={seat} />
          ))}
        </ul>
      </div>
    </>
  );
}

function Terms(seated: Seated) {
  const { rounds, format, teams } = seated.lobby.settings;
  const configure = configurer(seated);
  return (
    <>
      <div class="field">
        <h3>{t`Rounds`}</h3>
        <Select
          label={t`Number of rounds`}
          options={range(0, MOST_ROUNDS)}
          value={rounds ?? 0}
          describe={(n) => (n ? String(n) : t`Open: as many as you like`)}
          onChange={(n) => configure(n ? { rounds: n } : { unset: ["rounds"] })}
        />
        {!rounds && (
          <p class="muted small">{t`Choose a number to play a knockout, or in teams.`}</p>
        )}
      </div>
      {rounds && (
        <>
          <Choices
            label={t({
              message: "Format",
              comment: "How a match is decided: by points or by knockout.",
            })}
            options={["points", "knockout"]}
            value={format}
            describe={(format) => formats()[format].name}
            note={formats()[format].note}
            onChange={(format) => configure({ format })}
          />
          <Choices
            label={t`Teams`}
            options={["none", "2", "3", "4"]}
            value={String(teams ?? "none")}
            describe={(n) => (n === "none" ? t({ message: "None", context: "teams" }) : n)}
            onChange={(n) => configure(n === "none" ? { unset: ["teams"] } : { teams: Number(n) })}
          />
        </>
      )}
    </>
  );
}

function HeadStartChoice({ connection, lobby, seat }: Seated & { seat: Seat }) {
  const { player, head_start_chosen: chosen } = seat;
  const name = fullName(seat);
  const byPace = lobby.settings.head_starts && !seat.bot;
  const value = chosen ?? (byPace ? BY_PACE : 0);
  const options = new Set([...(byPace ? [BY_PACE] : []), ...HEAD_STARTS, value]);
  function choose(head_start: number) {
    // Going back to none while the room's switch is off must not hold the seat at none later.
    const unchosen = head_start === (byPace ? BY_PACE : 0);
    const change = unchosen ? { unset: ["head_start" as const] } : { head_start };
    return connection.send({ type: "configure_seat", player, ...change });
  }
  return (
    <Select
      label={t`Head start for ${name}`}
      options={[...options].sort((a, b) => a - b)}
      value={value}
      describe={(percent) => (percent === BY_PACE ? t`By pace` : `» ${percentage(percent)}`)}
      disabled={!isGraded(lobby.settings)}
      onChange={choose}
    />
  );
}

function SeatTerms({ seat, ...seated }: Seated & { seat: Seat }) {
  const { connection, lobby } = seated;
  const { player, team, handicap } = seat;
  const name = fullName(seat);
  const match = connection.match.value;
  const hasPlayed = isUnderWay(match) && match?.table.some((row) => row.player === player);
  return (
    <li>
      <span class="seat-terms-who">
        <PlayerName {...seat} />
      </span>
      {team && (
        <Select
          label={t`Team of ${name}`}
          options={range(1, lobby.settings.teams ?? team)}
          value={team}
          describe={teamName}
          disabled={hasPlayed}
          onChange={(team) => connection.send({ type: "configure_seat", player, team })}
        />
      )}
      <HeadStartChoice {...seated} seat={seat} />
      <Select
        label={t`Extra cards for ${name}`}
        options={range(0, MOST_EXTRA_CARDS)}
        value={handicap}
        describe={(cards) => `+${cards}`}
        onChange={(handicap) => connection.send({ type: "configure_seat", player, handicap })}
      />
    </li>
  );
}
