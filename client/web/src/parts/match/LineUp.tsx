import { t } from "@lingui/core/macro";
import { locale } from "../../language/format";
import { labelled } from "../../language/names";
import type { Lobby, Seat, Standing } from "../../wire";
import { TeamTag } from "./TeamTag";

const commas = (names: string[]) =>
  new Intl.ListFormat(locale(), { style: "narrow" }).format(names);

/** The teams and the handicaps, for a page that doesn't list the seats. */
export function LineUp({ lobby }: { lobby: Lobby }) {
  const racers = lobby.seats.filter((seat) => seat.presence !== "away" && !seat.sitting_out);
  const teams = [...new Set(racers.flatMap(({ team }) => team ?? []))].sort();
  return (
    <>
      {teams.map((team) => (
        <p key={team} class="small">
          <TeamTag team={team} />{" "}
          {commas(racers.filter((seat) => seat.team === team).map(labelled))}
        </p>
      ))}
      <Handicaps of={racers} />
    </>
  );
}

/** Whoever has extra cards, on one line. Of many, it names only the first `most`. */
export function Handicaps({ of, most }: { of: readonly (Seat | Standing)[]; most?: number }) {
  const all = of.filter(({ handicap }) => handicap);
  if (!all.length) return null;
  const named = all.slice(0, most).map((one) => `${labelled(one)} +${one.handicap}`);
  return (
    <p class="small">
      <span class="tag brass">{t`Extra cards`}</span> {commas(named)}
      {named.length < all.length && "…"}
    </p>
  );
}
