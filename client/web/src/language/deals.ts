// The names of grades, variants and deals, and the words for the time after a win.
import { t } from "@lingui/core/macro";
import type { VariantName } from "../engine/variants";
import type { RoomMessage, Settings } from "../wire";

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

export type AfterWin = Settings["after_win"];

export const afterWinName = (wait: AfterWin): string =>
  ({ 60: t`A minute`, 180: t`Three minutes`, all: t`Until all are done` })[wait];

export const afterWinRule = (wait: AfterWin): string =>
  ({
    60: t`After a win, the others get a minute.`,
    180: t`After a win, the others get three minutes.`,
    all: t`After a win, the others play until they are done or time is up.`,
  })[wait];

export const variantTitle = (variant: VariantName): string =>
  ({
    standard: t({ message: "Standard", context: "variant" }),
    "draw-one": t({ message: "Draw one", context: "variant" }),
    classic: t({ message: "Classic", context: "variant" }),
    rainfall: t({ message: "Rainfall", context: "variant" }),
  })[variant];

/** A variant's name for the description of a deal. The standard game goes without saying. */
export const variantTag = (variant: VariantName = "standard"): string =>
  variant === "standard" ? "" : variantTitle(variant);

export const withVariant = (text: string, variant?: VariantName): string =>
  [text, variantTag(variant)].filter(Boolean).join(" · ");

export function dealName(deal: RoomMessage["deal"]): string {
  if (!deal) return "";
  return withVariant(
    deal.known || !deal.grade
      ? t({ message: "Known deal", comment: "A deal that somebody chose, and may have seen." })
      : gradedDeal(deal.grade),
    deal.rules.variant,
  );
}
