import { t } from "@lingui/core/macro";
import type { Settings } from "../wire";

export type Grade = Settings["grade"];

export const gradeName = (grade: Grade): string =>
  ({
    easy: t({ message: "Easy", context: "grade" }),
    medium: t({ message: "Medium", context: "grade" }),
    hard: t({ message: "Hard", context: "grade" }),
    random: t({ message: "Random", context: "grade" }),
  })[grade];

export const gradedDeal = (grade: Grade): string =>
  ({
    easy: t`Easy deal`,
    medium: t`Medium deal`,
    hard: t`Hard deal`,
    random: t`Random deal`,
  })[grade];
