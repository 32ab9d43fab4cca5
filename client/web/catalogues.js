// Reads the translators' catalogues, and cuts them into the files that pages load.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { compileMessageOrThrow } from "@lingui/message-utils/compileMessage";
import { generateMessageId } from "@lingui/message-utils/generateMessageId";
import PO from "pofile";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

export const TRANSLATED = Object.keys(JSON.parse(read("src/language/languages.json"))).filter(
  (language) => language !== "en",
);

export function entriesOf(language) {
  return PO.parse(read(`locales/${language}.po`))
    .items.filter(({ obsolete }) => !obsolete)
    .map(({ msgid, msgctxt, msgstr }) => ({
      id: generateMessageId(msgid, msgctxt ?? ""),
      english: msgid,
      translation: msgstr[0],
    }));
}

/**
 * Makes a file for each language and part. `parts` gives the ids of each part's messages.
 * All the names end with one hash, so that a page can work out any of them.
 */
export function catalogueFiles(parts) {
  const files = TRANSLATED.flatMap((language) => {
    const entries = entriesOf(language).filter(({ translation }) => translation);
    return [...parts.keys()].sort().map((part) => {
      const compiled = entries
        .filter(({ id }) => parts.get(part).has(id))
        .map(({ id, translation }) => [id, compileMessageOrThrow(translation)]);
      return [`${language}-${part}`, JSON.stringify(Object.fromEntries(compiled))];
    });
  });
  const hash = createHash("sha256").update(JSON.stringify(files)).digest("hex").slice(0, 8);
  return {
    hash,
    files: files.map(([name, contents]) => ({ name: `${name}-${hash}.json`, contents })),
  };
}
