// Lists what is wrong with the catalogues, and fails if anything is.
import { build } from "esbuild";
import { entriesOf, TRANSLATED } from "./catalogues.js";
import { messages } from "./messages.js";
import { faultsIn } from "./translation-faults.js";

function report(language, fault) {
  console.error(`locales/${language}.po: ${fault}`);
  process.exitCode = 1;
}

const { parts, plugin } = await messages();
await build({
  entryPoints: ["src/**/*.ts", "src/**/*.tsx"],
  outdir: "unused",
  write: false,
  plugins: [plugin],
});
const inSource = new Set([...parts.values()].flatMap((part) => [...part.keys()]));

for (const language of ["en", ...TRANSLATED]) {
  const ids = entriesOf(language).map(({ id }) => id);
  if (ids.length !== inSource.size || !ids.every((id) => inSource.has(id))) {
    report(language, "it is out of date with the source. Run `npm run extract`.");
  }
}

for (const language of TRANSLATED) {
  for (const { english, translation } of entriesOf(language)) {
    const faults = translation
      ? faultsIn(language, english, translation)
      : ["it has no translation"];
    for (const fault of faults) report(language, `"${english}": ${fault}`);
  }
}
