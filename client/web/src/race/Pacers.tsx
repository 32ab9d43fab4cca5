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

/** The standings of a daily or a group's deal. Until the pacers arrive, it shows the player. */
export function Pacers({ connection, room, lobby, rows }: Seated & { rows: number }) {
  const [deal_id, day] = [room.group_deal, room.deal?.day ?? lobby.day ?? "today"];
  const { answer } = useAnswer(
    () =>
      deal_id
        ? request("GET", "/api/deals/{deal_id}/pacers", { path: { deal_id } })
        : request("GET", "/api/daily/{day}/pacers", { path: { day } }),
    [deal_id, day],
    () => REFRESH_MS,
  );
  const now = useNow(connection.socket, 500);
  const own = connection.standing.value;
  if (!own) return null;
  const field = paced(own, answer?.pacers ?? [], now - (connection.clock.value?.starts_at ?? now));
  return <Standings standings={nearby(toldApart(field), room.you, rows)} you={room.you} />;
}
