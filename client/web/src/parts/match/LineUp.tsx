import { t } from "@lingui/core/macro";
import { locale, percentage } from "../../language/format";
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

interface Helped {
  of: readonly (Seat | Standing)[];
  /** Of many, only this many are named. */
  most?: number;
}

/** Whoever has a head start, and whoever has extra cards, on a line each. */
export function Handicaps({ of, most }: Helped) {
  const extra = of.filter((one) => one.handicap).map((one) => `${labelled(one)} +${one.handicap}`);
  return (
    <>
      <HeadStartLine of={of} most={most} label={t`Head starts`} />
      <NamedLine label={t`Extra cards`} names={extra} most={most} />
    </>
  );
}

export function HeadStartLine({ of, ...line }: Helped & { label: string }) {
  const ahead = of.filter((one) => one.head_start);
  const names = ahead.map((one) => `${labelled(one)} »${percentage(one.head_start)}`);
  return <NamedLine {...line} names={names} />;
}

function NamedLine({ label, names, most }: { label: string; names: string[]; most?: number }) {
  if (!names.length) return null;
  const named = names.slice(0, most);
  return (
    <p class="small">
      <span class="tag brass">{label}</span> {commas(named)}
      {named.length < names.length && "…"}
    </p>
  );
}
