import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { sentences } from "../language/format";
import { ownSeat, peopleIn, racersIn, type Seated } from "../net/seated";
import { whyForFun } from "../parts/match/words";
import { Ask } from "../widgets/Ask";

/** Stops the player from being dealt in, or takes that back. */
export function SitOutButton({
  label = t({ message: "Sit out", comment: "Button: skip the coming rounds." }),
  ...seated
}: Seated & { label?: string }) {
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
        {sittingOut ? t({ message: "Join in", comment: "Button: stop sitting out." }) : label}
      </button>
      {asking && (
        <Ask
          title={t`Sit out of a knockout?`}
          yes={t({ message: "Sit out", comment: "Button: skip the coming rounds." })}
          onYes={() => change(true)}
          onClose={() => setAsking(false)}
        >
          {sentences(
            lobby.settings.teams
              ? t`Nobody else is playing for your team, and a team that misses a round comes last in it.`
              : t`Whoever misses a round comes last in it.`,
            t`That can put you out, and from then on you could play only for fun.`,
          )}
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
