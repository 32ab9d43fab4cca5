// The two ways to get rivals at once: a quick race, or bots.
import { ExpiringValue } from "../../browser/storage";
import { asPlayer, createRoom, player } from "../../net/session";
import type { RoomCodes } from "../../wire";

export const BOT_RACE = { matched_bots: true, start: true };

/** Whether the player waits for rivals in that room. It is stored, to outlast a reload. */
export const waitingIn = (code: string) =>
  new ExpiringValue<true>(player.peek()?.id ?? "", code, "waiting");

export async function askForQuickRace(): Promise<RoomCodes> {
  const room = await asPlayer("POST", "/api/quick");
  waitingIn(room.code).write(true);
  return room;
}

export const askForBots = (): Promise<RoomCodes> => createRoom(BOT_RACE);
