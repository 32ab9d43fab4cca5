import { useEffect, useReducer } from "preact/hooks";
import { fullName } from "../../language/names";
import type { RoomConnection } from "../../net/room";

/** A little longer than the animation, which a reaction begins only once it has arrived. */
const AFLOAT_MS = 5000;
/** Reactions that come together set off from this many heights. */
const TIERS = 3;
/** Steps of this size round a circle leave each reaction far from the few before it. */
const GOLDEN_RATIO = 0.618;

/** The reactions of the last few seconds, floating up over the page. */
export function Floating({ connection }: { connection: RoomConnection }) {
  const [, redraw] = useReducer((times: number, _: null) => times + 1, 0);
  const since = connection.socket.now() - AFLOAT_MS;
  const afloat = connection.chat.value.filter(({ reaction, at }) => reaction && at > since);
  useEffect(() => {
    const timer = afloat[0] && setTimeout(redraw, afloat[0].at - since, null);
    return () => clearTimeout(timer);
  });
  return (
    <div class="floating" aria-hidden="true">
      {afloat.map((line) => (
        <span
          key={line.id}
          style={{ "--across": (line.id * GOLDEN_RATIO) % 1, "--tier": line.id % TIERS }}
        >
          {line.text}
          <bdi translate={false}>{fullName(line)}</bdi>
        </span>
      ))}
    </div>
  );
}
