import { configurer, type Seated } from "../room/seated";
import { Choices, Select } from "../ui/Choices";
import { fullName } from "../ui/namesakes";
import { PlayerName } from "../ui/Standings";
import type { Seat } from "../wire";
import { isUnderWay, teamName, termsOf } from "./words";
import "./options.css";

const MOST_ROUNDS = 15;
const MOST_EXTRA_CARDS = 25;
const FORMATS = {
  points: "Whoever has the most points at the end is the champion.",
  knockout: "The lowest go out after each round, until two are left. They play on for fun.",
};

const range = (from: number, to: number): number[] =>
  Array.from({ length: to - from + 1 }, (_, i) => from + i);

/** The host's less usual choices: any number of rounds, knockout, teams and handicaps. */
export function MatchOptions(seated: Seated) {
  const { connection, lobby } = seated;
  const { settings } = lobby;
  const seats = lobby.seats.filter(({ presence }) => presence !== "away");
  return (
    <>
      {isUnderWay(connection.match.value) ? (
        <p>This match is fixed at {termsOf(settings)}.</p>
      ) : (
        <Terms {...seated} />
      )}
      <div class="field">
        <h3>{settings.teams ? "Teams and handicaps" : "Handicaps"}</h3>
        <p class="muted small">
          Extra cards count only when points are given, and everybody sees them.
          {settings.teams && " Anyone whom you don't place joins the smallest team."}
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
        <h3>Rounds</h3>
        <Select
          label="Number of rounds"
          options={range(0, MOST_ROUNDS)}
          value={rounds ?? 0}
          describe={(n) => (n ? String(n) : "Open: as many as you like")}
          onChange={(n) => configure(n ? { rounds: n } : { unset: ["rounds"] })}
        />
        {!rounds && <p class="muted small">Choose a number to play a knockout, or in teams.</p>}
      </div>
      {rounds && (
        <>
          <Choices
            label="Format"
            options={["points", "knockout"]}
            value={format}
            note={FORMATS[format]}
            onChange={(format) => configure({ format })}
          />
          <Choices
            label="Teams"
            options={["none", "2", "3", "4"]}
            value={String(teams ?? "none")}
            onChange={(n) => configure(n === "none" ? { unset: ["teams"] } : { teams: Number(n) })}
          />
        </>
      )}
    </>
  );
}

function SeatTerms({ connection, lobby, seat }: Seated & { seat: Seat }) {
  const { player, team, handicap } = seat;
  const match = connection.match.value;
  const hasPlayed = isUnderWay(match) && match?.table.some((row) => row.player === player);
  return (
    <li>
      <span class="seat-terms-who">
        <PlayerName {...seat} />
      </span>
      {team && (
        <Select
          label={`Team of ${fullName(seat)}`}
          options={range(1, lobby.settings.teams ?? team)}
          value={team}
          describe={teamName}
          disabled={hasPlayed}
          onChange={(team) => connection.send({ type: "configure_seat", player, team })}
        />
      )}
      <Select
        label={`Extra cards for ${fullName(seat)}`}
        options={range(0, MOST_EXTRA_CARDS)}
        value={handicap}
        describe={(cards) => `+${cards}`}
        onChange={(handicap) => connection.send({ type: "configure_seat", player, handicap })}
      />
    </li>
  );
}
