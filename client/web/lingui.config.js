// Settings for `npm run extract`, which copies the source's messages into the catalogues.
import { readFileSync } from "node:fs";
import { formatter } from "@lingui/format-po";

const languages = JSON.parse(readFileSync("src/language/languages.json", "utf8"));

export default {
  sourceLocale: "en",
  locales: Object.keys(languages),
  catalogs: [{ path: "<rootDir>/locales/{locale}", include: ["<rootDir>/src"] }],
  // Without line numbers, a catalogue changes only when a message does.
  format: formatter({ lineNumbers: false }),
  orderBy: "message",
};
