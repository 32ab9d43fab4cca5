import { plural, t } from "@lingui/core/macro";

export const seasonName = (number: number): string => t`Season ${number}`;

export const matchCount = (matches: number): string =>
  plural(matches, { one: "# match", other: "# matches" });

export const howToScore = (): string =>
  t`Race in the group's room to fill this table. Every match or single round counts, if at least two people play.`;
