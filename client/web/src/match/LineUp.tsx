import { t } from "@lingui/core/macro";
import { locale } from "../ui/format";
import { labelled } from "../ui/namesakes";
import type { Lobby } from "../wire";
import { TeamTag } from "./TeamTag";

/** The teams and the handicaps, for a page that doesn't list the seats. */
export function LineUp({ lobby }: { lobby: Lobby }) {
  const racers = lobby.seats.filter((seat) => seat.presence !== "away" && !seat.sitting_out);
  const teams = [...new Set(racers.flatMap(({ team }) => team ?? []))].sort();
  const handicaps = racers.filter(({ handicap }) => handicap);
  const commas = new Intl.ListFormat(locale(), { style: "narrow" });
  return (
    <>
      {teams.map((team) => (
        <p key={team} class="small">
          <TeamTag team={team} />{" "}
          {commas.format(racers.filter((seat) => seat.team === team).map(labelled))}
        </p>
      ))}
      {handicaps.length > 0 && (
        <p class="small">
          <span class="tag brass">{t`Extra cards`}</span>{" "}
          {commas.format(handicaps.map((seat) => `${labelled(seat)} +${seat.handicap}`))}
        </p>
      )}
    </>
  );
}
