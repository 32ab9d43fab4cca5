import type { Bot } from "../wire";

export const MOST_BOTS = 8;
export const STRENGTHS = ["novice", "regular", "expert"] as const;
export const PACES = ["slow", "steady", "fast"] as const;

/** The field for a race in one click: one that a beginner can beat, and one to aim at. */
export const HOUSE_BOTS: Bot[] = [
  { strength: "novice", pace: "slow" },
  { strength: "regular", pace: "steady" },
  { strength: "expert", pace: "steady" },
];
