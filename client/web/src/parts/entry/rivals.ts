// The two ways to get rivals at once: a quick race, or bots.
import { ExpiringValue } from "../../browser/storage";
import { asPlayer, createRoom, player } from "../../net/session";
import type { Bot, RoomCodes } from "../../wire";

/** The rivals of "Race bots". A casual player has a fair chance of beating all three. */
export const HOUSE_BOTS: Bot[] = [
  { strength: "novice", pace: "slow" },
  { strength: "novice", pace: "steady" },
  { strength: "regular", pace: "slow" },
];

/** Whether the player waits for rivals in that room. It is stored, to outlast a reload. */
export const waitingIn = (code: string) =>
  new ExpiringValue<true>(player.peek()?.id ?? "", code, "waiting");

export async function askForQuickRace(): Promise<RoomCodes> {
  const room = await asPlayer("POST", "/api/quick");
  waitingIn(room.code).write(true);
  return room;
}

export const askForBots = (): Promise<RoomCodes> => createRoom({ bots: HOUSE_BOTS, start: true });
