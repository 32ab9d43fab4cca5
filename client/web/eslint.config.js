// Holds the style sheets to what the oldest browsers in docs/hosting.md have, which is what all
// browsers had by the end of 2022. Biome has the same rule, but misses :has(), subgrid and others.
import css from "@eslint/css";

/** These were completed later, but the oldest browsers have what we use, or take a prefix. */
const present = ["container", "container-type", "mask", "outline", "user-select"];
/** A browser that ignores these loses only polish. */
const polish = [
  "accent-color",
  "content-visibility",
  "forced-color-adjust",
  "overscroll-behavior",
  "scrollbar-width",
  "text-wrap",
];

const baseline = {
  available: 2022,
  allowProperties: [...present, ...polish],
  allowAtRules: ["container", "property"],
  allowUnits: ["cqi", "cqw", "cqh"],
  // Wherever these do more than decorate, styles/fallbacks.css must have a stand-in.
  allowFunctions: ["color-mix"],
  allowSelectors: ["has"],
  allowPropertyValues: {
    "grid-template-columns": ["subgrid"],
    "align-content": ["safe"],
    "color-scheme": ["only"],
    "word-break": ["auto-phrase"],
  },
};

export default [
  {
    files: ["src/**/*.css"],
    language: "css/css",
    plugins: { css },
    rules: { "css/use-baseline": ["error", baseline] },
  },
];
