import { plural, t } from "@lingui/core/macro";
import { useLayoutEffect } from "preact/hooks";
import { useReloadOnUpgrade } from "../../browser/upgrade";
import { useRoom } from "../../net/room";
import { useTitle } from "../../parts/frame/Frame";
import { RoundStatus } from "../../parts/spectate/RoundStatus";
import { Standings } from "../../parts/standings/Standings";
import { useSize } from "../../widgets/useSize";

const ROWS = 8;
// Heights in pixels, each with the gap below it.
const STATUS_AND_FOOTER = 78;
const TALLEST_ROW = 68;
const SHORTEST_FULL_ROW = 60;
const TALLEST_SLIM_ROW = 40;
const SHORTEST_ROW = 15;

/** Rows get slimmer, down to one small line each, before any is left out. */
function fit(wanted: number, height: number) {
  const room = height - STATUS_AND_FOOTER;
  const rows = Math.min(wanted, Math.max(1, Math.floor(room / SHORTEST_ROW)));
  const slim = room / rows < SHORTEST_FULL_ROW;
  const pitch = Math.min(Math.floor(room / rows), slim ? TALLEST_SLIM_ROW : TALLEST_ROW);
  return { rows, slim, pitch };
}

/** The standings and the clock on a transparent page, as a browser source for a stream. */
export function OverlayPage({ id }: { id: string }) {
  useReloadOnUpgrade();
  const connection = useRoom("glimpse", id);
  useTitle(
    t({ message: "Overlay", comment: "The page of standings that is laid over a video stream." }),
  );
  useLayoutEffect(() => {
    document.documentElement.classList.add("see-through");
    return () => document.documentElement.classList.remove("see-through");
  }, []);
  const { status, farewell, obstacle } = connection.socket;
  const trouble = farewell.value ?? obstacle.value;
  const standings = connection.standings.value;
  const typed = new URLSearchParams(location.search).get("rows") ?? "";
  const asked = Math.floor(Number(typed.normalize("NFKC")));
  const [box, size] = useSize();
  const wanted = Math.min(asked > 0 ? asked : ROWS, standings.length || 1);
  const { rows, slim, pitch } = fit(wanted, size?.height ?? Infinity);
  const more = standings.length - rows;
  const notes = [
    more > 0 && t`and ${plural(more, { one: "# more racer", other: "# more racers" })}`,
    status.value === "reconnecting" && t`Reconnecting…`,
  ].filter(Boolean);
  return (
    <main class="stream-overlay on-felt">
      <h1 class="visually-hidden">{t`Canfield Race standings`}</h1>
      <div ref={box} data-slim={slim} style={{ "--pitch": `${pitch}px` }}>
        {trouble ? (
          <p>{trouble.message}</p>
        ) : (
          <>
            <RoundStatus connection={connection} />
            {standings.length > 0 && (
              <Standings
                standings={standings.slice(0, rows)}
                winners={connection.room.value?.winners}
              />
            )}
            {notes.length > 0 && <p>{notes.join(" · ")}</p>}
          </>
        )}
      </div>
    </main>
  );
}
