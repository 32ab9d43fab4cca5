import { plural, t } from "@lingui/core/macro";

export const seasonName = (number: number): string => t`Season ${number}`;

export const matchCount = (matches: number): string =>
  plural(matches, { one: "# match", other: "# matches" });

export const howToScore = (): string =>
  t`Race in the group's room, or post a deal, to fill this table. Every match, round or deal counts, if at least two people play.`;
