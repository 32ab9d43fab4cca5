// The controls for choosing a deal.

import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { VARIANTS, type VariantName } from "../../engine/variants";
import { type Grade, gradeName, variantTitle } from "../../language/deals";
import { Choices } from "../../widgets/Choices";

const gradeNotes = (): Record<Grade, string> => ({
  easy: t`Can be won, and sensible play often does it.`,
  medium: t`Can be won, with care and some luck.`,
  hard: t`Can be won, but few will find the way.`,
  random: t`Straight from the shuffle. It may be impossible.`,
});

export function GradeChoice({
  value,
  onChange,
}: {
  value: Grade | null;
  onChange: (grade: Grade) => unknown;
}) {
  const note = value ? gradeNotes()[value] : t`A typed deal is set. Choose a grade to drop it.`;
  return (
    <Choices
      label={t({ message: "Deal", context: "noun" })}
      options={Object.keys(gradeNotes()) as Grade[]}
      describe={gradeName}
      value={value}
      onChange={onChange}
      note={note}
    />
  );
}

export const variantNotes = (): Record<VariantName, string> => ({
  standard: t`The stock turns three cards at a time. New to the game? Try Draw one.`,
  "draw-one": t`The stock turns one card at a time. It is the friendliest game for newcomers.`,
  classic: t`Move one card or a whole column, never a part. Gaps fill themselves.`,
  rainfall: t`One card at a time, for three passes only. Move one card or a whole column. Gaps fill themselves.`,
});

const USUAL_VARIANTS: VariantName[] = ["standard", "draw-one"];

export function VariantChoice(props: {
  value: VariantName;
  onChange: (variant: VariantName) => unknown;
}) {
  const [all, setAll] = useState(false);
  const variants = Object.keys(VARIANTS) as VariantName[];
  const usual = (variant: VariantName) =>
    USUAL_VARIANTS.includes(variant) || variant === props.value;
  return (
    <div class="with-more">
      <Choices
        label={t`Variant`}
        options={all ? variants : variants.filter(usual)}
        describe={variantTitle}
        note={variantNotes()[props.value]}
        {...props}
      />
      <button
        type="button"
        class="button quiet small"
        aria-expanded={all}
        onClick={() => setAll(!all)}
      >
        {all ? t`Show fewer` : t`More variants`}
      </button>
    </div>
  );
}

/** A long list of cards is meant as a deck even if one is wrong, and the server says which. */
export function typedDeal(text: string): { deck: string } | { seed: string } {
  const cards = text.normalize("NFKC").match(/\b(10|[2-9atjqk])[shdc]\b/gi) ?? [];
  return cards.length > 26 ? { deck: text.replace(/[[\]"',]/g, " ") } : { seed: text };
}
