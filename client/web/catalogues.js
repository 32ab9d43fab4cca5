// Reads the translators' catalogues, and cuts them into the files that pages load.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { compileMessageOrThrow } from "@lingui/message-utils/compileMessage";
import { generateMessageId } from "@lingui/message-utils/generateMessageId";
import PO from "pofile";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

const LANGUAGES = Object.keys(JSON.parse(read("src/language/languages.json")));
export const TRANSLATED = LANGUAGES.filter((language) => language !== "en");

export function entriesOf(language) {
  return PO.parse(read(`locales/${language}.po`))
    .items.filter(({ obsolete }) => !obsolete)
    .map(({ msgid, msgctxt, msgstr }) => ({
      id: generateMessageId(msgid, msgctxt ?? ""),
      english: msgid,
      translation: msgstr[0],
    }));
}

const translations = new Map(
  LANGUAGES.map((language) => [
    language,
    new Map(entriesOf(language).map(({ id, translation }) => [id, translation])),
  ]),
);

const translated = (language, id, english) => translations.get(language).get(id) || english;

/** One message in every language, by the language's tag less its region or script. */
export function translationsOf(id, english) {
  return Object.fromEntries(
    LANGUAGES.map((tag) => [tag.split("-")[0], translated(tag, id, english)]),
  );
}

/**
 * Makes a file for each language and part. `parts` comes from messages.js.
 * All the names end with one hash, so that a page can work out any of them.
 */
export function catalogueFiles(parts) {
  const files = LANGUAGES.flatMap((language) => {
    const compiled = ([id, english]) => [
      id,
      compileMessageOrThrow(translated(language, id, english)),
    ];
    return [...parts.keys()].sort().map((part) => {
      const entries = [...parts.get(part)].map(compiled);
      const messages =
        part === "core"
          ? entries.map(([, message]) => message)
          : Object.fromEntries(entries.sort());
      return [`${language}-${part}`, JSON.stringify(messages)];
    });
  });
  const hash = createHash("sha256").update(JSON.stringify(files)).digest("hex").slice(0, 8);
  return {
    hash,
    files: files.map(([name, contents]) => ({ name: `${name}-${hash}.json`, contents })),
  };
}
