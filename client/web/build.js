// Bundles the client into the Python package. Names under /static carry a hash of their content.
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename } from "node:path";
import { promisify } from "node:util";
import { brotliCompress, gzip } from "node:zlib";
import { gzipAsync as zopfli } from "@gfx/zopfli";
import { build } from "esbuild";
import { catalogueFiles, translationsOf } from "./catalogues.js";
import { courtPictures } from "./court-pictures.js";
import { homeScreen, linkPreview } from "./home-screen.js";
import { filesOfFirstScript, inlineMessages, messages } from "./messages.js";

const out = "../../server/canfield_race/web";

// The oldest browsers in docs/hosting.md. Chrome 103 is that of OBS 30, for the overlay.
const OLDEST = ["chrome103", "firefox110", "safari16"];

async function compile(entry, options) {
  const { outputFiles } = await build({
    entryPoints: [entry],
    outdir: `${out}/static`,
    entryNames: "[name]-[hash]",
    publicPath: "/static",
    bundle: true,
    format: "esm",
    target: OLDEST,
    minify: true,
    write: false,
    loader: { ".svg": "file" },
    ...options,
  });
  return outputFiles.map(({ path, contents }) => ({ name: basename(path), contents }));
}

const [watchdog] = await compile("src/watchdog.ts", {
  format: "iife",
  target: "es5",
  charset: "utf8",
  plugins: [inlineMessages(translationsOf)],
});
const [polyfills] = await compile("src/polyfills.ts");
const styles = await compile("src/main.css");
const [later] = await compile("src/later.css");
const text = await messages(await filesOfFirstScript("src/main.tsx"));
const app = await compile("src/main.tsx", {
  // Each `import()` gets a file. Left alone, esbuild would also cut what main.tsx needs into dozens
  // of pieces, by which of those files share them. If every module imports main.tsx, it stays whole.
  splitting: true,
  inject: ["src/main.tsx"],
  plugins: [courtPictures, text.plugin],
  define: {
    POLYFILLS: JSON.stringify(`/static/${polyfills.name}`),
    LATER_STYLES: JSON.stringify(`/static/${later.name}`),
  },
  // Lingui imports the parser "moo", which nothing here calls. It is CommonJS, so if it imported
  // main.tsx too, esbuild would wrap every module in a function.
  external: ["/static/*", "moo"],
});

const bundle = [...app, ...styles, later, watchdog, polyfills];
const named = (pattern) => bundle.find(({ name }) => pattern.test(name)).name;
const { icons, appleIcon, favicon, manifest } = await homeScreen();
const [serviceWorker] = await compile("src/service-worker.js", {
  format: "iife",
  define: { ICON: JSON.stringify(`/static/${icons[0].name}`) },
});
const [wording] = await compile("src/language/notices.ts", {
  plugins: [inlineMessages(translationsOf)],
});
const { notices } = await import(
  `data:text/javascript;base64,${Buffer.from(wording.contents).toString("base64")}`
);
const preview = await linkPreview();
// What main.tsx needs is shared with the other files, so main.js only imports it from a file of its
// own. The page names that file too, so that the browser fetches both at once.
const main = bundle.find(({ name }) => /^main-.*js$/.test(name));
const [core] = Buffer.from(main.contents)
  .toString()
  .match(/chunk-\w+\.js/);

const catalogues = catalogueFiles(text.parts);
const page = (await readFile("index.html", "utf8"))
  .replace("main.js", main.name)
  .replace("core.js", core)
  .replace("catalogues.hash", catalogues.hash)
  .replace("watchdog.js", watchdog.name)
  .replace("main.css", named(/^main-.*css$/))
  .replace("logo.svg", named(/^logo-/))
  .replace("apple.png", appleIcon.name)
  .replace("preview.png", preview.name);

/** Zopfli's gzip is 4% smaller than zlib's, and so slow that only the large files get it. */
const gzipped = (contents) =>
  contents.length > 50_000
    ? zopfli(contents, { numiterations: 1 })
    : promisify(gzip)(contents, { level: 9 });

/** Text is compressed here, once, so that the server only has to pick a file. */
async function publish({ name, contents }) {
  const path = `${out}/static/${name}`;
  await writeFile(path, contents);
  if (name.endsWith(".png")) return;
  await writeFile(`${path}.gz`, await gzipped(contents));
  await writeFile(`${path}.br`, await promisify(brotliCompress)(contents));
}

await rm(out, { recursive: true, force: true });
await mkdir(`${out}/static`, { recursive: true });
await Promise.all([...bundle, ...catalogues.files, ...icons, preview].map(publish));
await writeFile(`${out}/manifest.webmanifest`, JSON.stringify(manifest));
await writeFile(`${out}/service-worker.js`, serviceWorker.contents);
await writeFile(`${out}/notices.json`, JSON.stringify(notices()));
await writeFile(`${out}/favicon.png`, favicon.contents);
await writeFile(`${out}/index.html`, page);
