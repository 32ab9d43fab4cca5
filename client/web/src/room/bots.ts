import type { Bot } from "../wire";

export const MOST_BOTS = 8;
export const STRENGTHS = ["novice", "regular", "expert"] as const;
export const PACES = ["slow", "steady", "fast"] as const;

/** The rivals of "Race bots". A beginner can beat the first, and the last is hard to beat. */
export const HOUSE_BOTS: Bot[] = [
  { strength: "novice", pace: "slow" },
  { strength: "regular", pace: "steady" },
  { strength: "expert", pace: "steady" },
];
