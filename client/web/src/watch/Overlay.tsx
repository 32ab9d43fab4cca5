import { useLayoutEffect } from "preact/hooks";
import { useRoom } from "../net/room";
import { useTitle } from "../ui/Frame";
import { count } from "../ui/format";
import { Standings } from "../ui/Standings";
import { useReloadOnUpgrade } from "../upgrade";
import { RoundStatus } from "./RoundStatus";
import "./overlay.css";

const ROWS = 8;

/** The standings and the clock on a transparent page, as a browser source for a stream. */
export function Overlay({ id }: { id: string }) {
  useReloadOnUpgrade();
  const connection = useRoom("watch", id);
  useTitle("Overlay");
  useLayoutEffect(() => {
    document.documentElement.classList.add("see-through");
    return () => document.documentElement.classList.remove("see-through");
  }, []);
  const { status, farewell } = connection.socket;
  const standings = connection.standings.value;
  const rows = Math.max(0, Number(new URLSearchParams(location.search).get("rows"))) || ROWS;
  return (
    <main class="stream-overlay on-felt">
      <h1 class="visually-hidden">Canfield Race standings</h1>
      {farewell.value ? (
        <p>{farewell.value.message}</p>
      ) : (
        <>
          <RoundStatus connection={connection} />
          {standings.length > 0 && <Standings standings={standings.slice(0, rows)} />}
          {standings.length > rows && <p>and {count(standings.length - rows, "more racer")}</p>}
          {status.value === "reconnecting" && <p>Reconnecting…</p>}
        </>
      )}
    </main>
  );
}
