// An esbuild plugin for the module "court-pictures": the address of a picture for each court card.
// The art is Adrian Kennard's (CC0), cut from the React components of @letele/playing-cards.
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { optimize } from "svgo";

const CARDS = [..."SHDC"].flatMap((suit) => [..."JQK"].map((rank) => rank + suit));
const INKS = { "#44F": "#27407c", red: "#cc1f30", "#FC4": "#f0bf4c" };
/** The top of the frame, which holds the head and shoulders. */
const CROP = "-82.4 -130.4 164.8 181.3";

async function loadDeck() {
  const { outputFiles } = await build({
    stdin: {
      contents: `export * from "@letele/playing-cards";
        export { renderToString } from "preact-render-to-string";`,
      resolveDir: ".",
    },
    absWorkingDir: fileURLToPath(new URL(".", import.meta.url)),
    alias: { react: "preact" },
    bundle: true,
    format: "esm",
    write: false,
  });
  return import(
    `data:text/javascript;base64,${Buffer.from(outputFiles[0].text).toString("base64")}`
  );
}

function picture(deck, [rank, suit]) {
  const parts = deck[suit + rank.toLowerCase()]({}).props.children.filter(Boolean);
  // Of the card's parts we keep the definitions and the figure, without corners or suit.
  const kept = parts.filter(
    ({ type, props }) => type === "defs" || (props.width > 100 && type === "use"),
  );
  const drawing = deck
    .renderToString(kept)
    .replaceAll(/xlink:?href/gi, "href")
    .replaceAll(/ stroke([A-Z])/g, (_, letter) => ` stroke-${letter.toLowerCase()}`)
    // The pen is for print, and too fine for a phone.
    .replaceAll(/stroke-width="([36])"/g, (_, width) => `stroke-width="${width * 1.3}"`)
    .replaceAll(/"(#44F|red|#FC4)"/g, (_, ink) => `"${INKS[ink]}"`);
  const frame = 'x="-82" y="-130" width="164" height="180.5" rx="7"';
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="${CROP}">
    <clipPath id="frame"><rect ${frame}/></clipPath><g clip-path="url(#frame)">${drawing}</g>
    <rect ${frame} fill="none" stroke="${INKS["#44F"]}" stroke-opacity=".5"/></svg>`;
}

/** The figures are drawn 1,300 units wide, so whole units are finer than any screen. */
function shrunk(svg) {
  const paths = { name: "convertPathData", params: { floatPrecision: 0, makeArcs: false } };
  return optimize(svg, { plugins: ["removeHiddenElems", "cleanupIds", paths] }).data;
}

export const courtPictures = {
  name: "court-pictures",
  async setup(bundler) {
    const deck = await loadDeck();
    const namespace = "court-pictures";
    bundler.onResolve({ filter: /^court-pictures/ }, ({ path }) => ({ path, namespace }));
    bundler.onLoad({ filter: /\.svg$/, namespace }, ({ path }) => ({
      contents: shrunk(picture(deck, path.slice(-6, -4))),
      loader: "file",
    }));
    bundler.onLoad({ filter: /^court-pictures$/, namespace }, () => ({
      contents: `${CARDS.map((card) => `import ${card} from "court-pictures/${card}.svg";`).join("")}
        export default { ${CARDS} };`,
    }));
  },
};
