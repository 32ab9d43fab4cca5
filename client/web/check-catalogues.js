// Lists what is wrong with the catalogues, and fails if anything is.
import { entriesOf, TRANSLATED } from "./catalogues.js";
import { faultsIn } from "./translation-faults.js";

function report(language, fault) {
  console.error(`locales/${language}.po: ${fault}`);
  process.exitCode = 1;
}

for (const language of TRANSLATED) {
  for (const { english, translation } of entriesOf(language)) {
    const faults = translation ? faultsIn(language, english, translation) : [];
    for (const fault of faults) report(language, `"${english}": ${fault}`);
  }
}
