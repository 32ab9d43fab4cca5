// Choosing a deal, by grade or typed, and its variant, and naming them.
import { VARIANT_TITLES, type VariantName, withVariant } from "../engine/variants";
import { Choices } from "../ui/Choices";
import { capitalised } from "../ui/format";
import type { RoomMessage, Settings } from "../wire";

export type Grade = Settings["grade"];

const GRADES: Record<Grade, string> = {
  easy: "Can be won, and sensible play often does it.",
  medium: "Can be won, with care and some luck.",
  hard: "Can be won, but few will find the way.",
  random: "Straight from the shuffle. It may be impossible.",
};

export function GradeChoice({
  value,
  onChange,
}: {
  value: Grade | null;
  onChange: (grade: Grade) => unknown;
}) {
  const note = value ? GRADES[value] : "A typed deal is set. Choose a grade to drop it.";
  return (
    <Choices
      label="Deal"
      options={Object.keys(GRADES) as Grade[]}
      value={value}
      onChange={onChange}
      note={note}
    />
  );
}

export const VARIANT_NOTES: Record<VariantName, string> = {
  standard: "The stock turns three cards at a time. New to the game? Try Draw one.",
  "draw-one": "The stock turns one card at a time. It is the friendliest game for newcomers.",
  classic: "Move one card or a whole column, never a part. Gaps fill themselves.",
  rainfall:
    "One card at a time, for three passes only. Move one card or a whole column. Gaps fill themselves.",
};

export function VariantChoice(props: {
  value: VariantName;
  onChange: (variant: VariantName) => unknown;
}) {
  return (
    <Choices
      label="Variant"
      options={Object.keys(VARIANT_TITLES) as VariantName[]}
      describe={(variant) => VARIANT_TITLES[variant]}
      note={VARIANT_NOTES[props.value]}
      {...props}
    />
  );
}

export const dealName = (deal: RoomMessage["deal"]): string =>
  withVariant(
    deal?.known ? "Known deal" : `${capitalised(deal?.grade ?? "")} deal`,
    deal?.rules.variant,
  );

export const rulesPath = (variant: VariantName = "standard"): string =>
  variant === "standard" ? "/rules" : `/rules#${variant}`;

/** A long list of cards is meant as a deck even if one is wrong, and the server says which. */
export function typedDeal(text: string): { deck: string } | { seed: string } {
  const cards = text.match(/\b(10|[2-9atjqk])[shdc]\b/gi) ?? [];
  return cards.length > 26 ? { deck: text.replace(/[[\]"',]/g, " ") } : { seed: text };
}
