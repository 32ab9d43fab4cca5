// Keeps what somebody typed from disturbing the sentence that it is put in.

/** The blocks that Unicode keeps for scripts written from right to left. */
const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
const ISOLATED = /\u2068.*?\u2069/g;

/** A letter's marks, with any joiners among them. */
const MARKS = /(?:[\p{Mn}\p{Me}]\p{Cf}*){3,}/gu;
/** Accents that go on any letter. A script's own marks, as in Tibetan or Hebrew, can need four. */
const ACCENT = /[\u0300-\u036f]|[\u0483-\u0489]|[\u1ab0-\u1aff]|[\u1dc0-\u1dff]|[\u20d0-\u20f0]/;

export const isolated = (text: string): string => `\u2068${text}\u2069`;

/**
 * The text without marks that would pile up over other lines, and isolated if it could turn the
 * words around it. Text in an element of its own needs neither: see `bdi` in styles/base.css.
 */
export function inline(text: string): string {
  const low = text.replace(MARKS, (marks) =>
    [...marks].slice(0, ACCENT.test(marks) ? 2 : 4).join(""),
  );
  return RIGHT_TO_LEFT.test(low.replace(ISOLATED, "")) ? isolated(low) : low;
}
