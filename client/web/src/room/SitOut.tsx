import { useState } from "preact/hooks";
import { whyForFun } from "../match/words";
import { Ask } from "../ui/Ask";
import { ownSeat, peopleIn, racersIn, type Seated } from "./seated";

/** Stops the player from being dealt in, or takes that back. */
export function SitOut({ label = "Sit out", ...seated }: Seated & { label?: string }) {
  const { connection, lobby } = seated;
  const [asking, setAsking] = useState(false);
  const sittingOut = !!ownSeat(seated)?.sitting_out;
  if (!sittingOut && peopleIn(lobby).length < 2) return null;
  const change = (sitting_out: boolean) => connection.send({ type: "sit_out", sitting_out });

  function toggle({ detail: clicks }: MouseEvent): void {
    // The second click of a double click would take back the first.
    if (clicks > 1) return;
    if (!sittingOut && risksKnockout(seated)) setAsking(true);
    else change(!sittingOut);
  }
  return (
    <>
      <button
        type="button"
        class={`button small sit-out ${sittingOut ? "" : "quiet"}`}
        aria-busy={connection.isPending("sit_out")}
        onClick={toggle}
      >
        {sittingOut ? "Join in" : label}
      </button>
      {asking && (
        <Ask
          title="Sit out of a knockout?"
          yes="Sit out"
          onYes={() => change(true)}
          onClose={() => setAsking(false)}
        >
          {lobby.settings.teams
            ? "Nobody else is playing for your team, and a team that misses a round comes last in it."
            : "Whoever misses a round comes last in it."}{" "}
          That can put you out, and from then on you could play only for fun.
        </Ask>
      )}
    </>
  );
}

/** A team loses nothing by sitting a member out, as long as another plays for it. */
function risksKnockout(seated: Seated): boolean {
  const { connection, lobby } = seated;
  const [match, seat] = [connection.match.value, ownSeat(seated)];
  if (lobby.settings.format !== "knockout" || !match || !seat) return false;
  const others = [...racersIn(lobby), ...lobby.seats.filter(({ bot }) => bot)];
  const covered = others.some((other) => other !== seat && seat.team && other.team === seat.team);
  return !covered && !whyForFun(match, seat);
}
