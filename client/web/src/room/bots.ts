import type { Bot } from "../wire";

export const MOST_BOTS = 8;
export const STRENGTHS = ["novice", "regular", "expert"] as const;
export const PACES = ["slow", "steady", "fast"] as const;

/** The rivals of "Race bots". A casual player has a fair chance of beating all three. */
export const HOUSE_BOTS: Bot[] = [
  { strength: "novice", pace: "slow" },
  { strength: "novice", pace: "steady" },
  { strength: "regular", pace: "slow" },
];
