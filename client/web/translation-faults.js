// Compares a translation with its English, for what would show wrongly on a page.
import { compileMessageOrThrow } from "@lingui/message-utils/compileMessage";

/** Each value in a parsed message, at any depth, as `[name, type, cases]`. */
const valuesIn = (tokens) =>
  tokens
    .filter(Array.isArray)
    .flatMap((value) => [value, ...casesOf(value).flatMap(([, inner]) => valuesIn(inner))]);

const casesOf = ([, , cases]) =>
  typeof cases === "object" ? Object.entries(cases).filter(([key]) => key !== "offset") : [];

function placeholders(text) {
  const names = valuesIn(compileMessageOrThrow(text)).map(([name]) => `{${name}}`);
  return [...new Set([...names, ...(text.match(/<\/?\d+\/?>/g) ?? [])])].sort().join(" ") || "none";
}

function tagsAreNested(text) {
  const open = [];
  for (const [, closes, number] of text.matchAll(/<(\/?)(\d+)>/g)) {
    if (!closes) open.push(number);
    else if (open.pop() !== number) return false;
  }
  return !open.length;
}

/** The forms that counts up to 200 take. Some languages have another for millions. */
const everydayForms = (rules) => new Set(Array.from({ length: 201 }, (_, n) => rules.select(n)));

const showsNumber = (value) =>
  casesOf(value).some(
    ([form, tokens]) =>
      form === "other" &&
      (tokens.includes("#") || valuesIn(tokens).some(([name]) => name === value[0])),
  );

function* pluralFaults(language, originals, values) {
  for (const value of values) {
    const [name, type] = value;
    if (type !== "plural" && type !== "selectordinal") continue;
    const rules = new Intl.PluralRules(language, {
      type: type === "plural" ? "cardinal" : "ordinal",
    });
    const forms = casesOf(value)
      .map(([form]) => form)
      .filter((form) => !/^\d+$/.test(form));
    for (const form of everydayForms(rules).add("other")) {
      if (!forms.includes(form)) yield `{${name}} lacks the form "${form}"`;
    }
    for (const form of forms) {
      if (!rules.resolvedOptions().pluralCategories.includes(form))
        yield `this language has no form "${form}"`;
    }
    const shown = showsNumber(value) || values.some(([other, kind]) => other === name && !kind);
    if (!shown && originals.some((each) => each[0] === name && showsNumber(each)))
      yield `{${name}} has lost its #`;
  }
  if (everydayForms(new Intl.PluralRules(language)).size === 1) return;
  for (const [name] of originals.filter(([, type]) => type === "plural")) {
    if (!values.some(([other, type]) => other === name && type === "plural"))
      yield `{${name}} needs plural forms`;
  }
}

export function faultsIn(language, english, translation) {
  let values;
  try {
    values = valuesIn(compileMessageOrThrow(translation));
  } catch (error) {
    return [`it can't be parsed: ${error.message}`];
  }
  const faults = [...pluralFaults(language, valuesIn(compileMessageOrThrow(english)), values)];
  const [wanted, found] = [english, translation].map(placeholders);
  if (wanted !== found) faults.push(`its placeholders should be ${wanted}, but are ${found}`);
  if (!tagsAreNested(translation)) faults.push("its tags are out of order");
  return faults;
}
