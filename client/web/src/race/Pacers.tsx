import { toldApart } from "../language/names";
import { request } from "../net/api";
import type { Seated } from "../net/seated";
import { useAnswer } from "../net/useAnswer";
import { nearby } from "../parts/standings/places";
import { Standings } from "../parts/standings/Standings";
import { useNow } from "../widgets/time";
import { paced } from "./pace";

/** A member who finishes meanwhile joins the pacers within this time. */
const REFRESH_MS = 30_000;

/** The standings of a daily. Until the pacers arrive, or if they never do, it shows the player. */
export function Pacers({ connection, room, day, rows }: Seated & { day: string; rows: number }) {
  const { answer } = useAnswer(
    () => request("GET", "/api/daily/{day}/pacers", { path: { day } }),
    [day],
    () => REFRESH_MS,
  );
  const now = useNow(connection.socket, 500);
  const own = connection.standing.value;
  if (!own) return null;
  const field = paced(own, answer?.pacers ?? [], now - (connection.clock.value?.starts_at ?? now));
  return <Standings standings={nearby(toldApart(field), room.you, rows)} you={room.you} />;
}
