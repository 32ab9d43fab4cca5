// Quick race: waiting for rivals, and finding others when they have gone.

import { t } from "@lingui/core/macro";
import { useEffect, useMemo } from "preact/hooks";
import type { RoomConnection } from "../net/room";
import { peopleIn, type Seated } from "../net/seated";
import { EnterButton, enterRoom } from "../parts/entry/EnterButton";
import { askForBots, askForQuickRace, waitingIn } from "../parts/entry/rivals";
import { useAfter } from "../widgets/time";
import type { RoomCodes } from "../wire";

const OFFER_BOTS_AFTER_MS = 10_000;
const ASK_AGAIN_MS = 5000;

export function Matching(seated: Seated) {
  const { starting } = seated.lobby;
  const offer = useAfter(OFFER_BOTS_AFTER_MS) && !starting;
  return (
    <section class="felt on-felt banner stack">
      <div class="stack" role="status">
        <h1>{starting ? t`Rivals found` : t`Looking for rivals…`}</h1>
        <p>
          {starting
            ? t`The race starts in a few seconds.`
            : offer
              ? t`Nobody else is looking just now. Wait on, or take on three bots.`
              : t`The race starts as soon as someone else asks for one.`}
        </p>
      </div>
      {offer ? (
        <div class="row">
          <Instead {...seated} label={t`Race bots instead`} ask={askForBots} />
        </div>
      ) : (
        <div class="searching" />
      )}
    </section>
  );
}

type InsteadProps = Seated & { label: string; look?: string; ask: () => Promise<RoomCodes> };

/** Gives up this seat for one in another room. */
export function Instead({ connection, label, look, ask }: InsteadProps) {
  async function change(): Promise<RoomCodes> {
    const other = await ask();
    connection.leave();
    return other;
  }
  return <EnterButton label={label} look={look} ask={change} />;
}

/**
 * Someone who waits alone asks again now and then, in case others are waiting in another room.
 * Someone whose race started without them asks at once.
 */
export function useMatching(connection: RoomConnection): void {
  const [room, lobby] = [connection.room.value, connection.lobby.value];
  const farewell = connection.socket.farewell.value;
  const gathering = !!room?.policy.finds_rivals && room.phase === "lobby";
  const waiting = useMemo(() => waitingIn(connection.code), [connection]);
  const unmatched = useMemo(() => ({ current: !!waiting.read() }), [waiting]);
  if (connection.leaving.value || connection.own.game.peek()) unmatched.current = false;
  else if (gathering) unmatched.current = true;
  useEffect(() => waiting.write(unmatched.current || null), [unmatched.current]);

  const passedOver = farewell
    ? farewell.code === "room_full"
    : !!room && !gathering && !connection.standing.value;
  const missed = unmatched.current && passedOver;
  const alone = gathering && !farewell && !!lobby && peopleIn(lobby).length === 1;
  useEffect(() => {
    if (!missed && !alone) return;
    let wanted = true;
    async function ask(): Promise<void> {
      if (!missed && connection.socket.status.peek() !== "open") return;
      const found = await askForQuickRace().catch(() => null);
      if (!wanted || !found || found.code === connection.code) return;
      if (!farewell) connection.leave();
      waiting.write(null);
      enterRoom(found.code, { replace: true });
    }
    if (missed) ask();
    const timer = setInterval(ask, ASK_AGAIN_MS);
    return () => {
      wanted = false;
      clearInterval(timer);
    };
  }, [missed, alone]);
}
