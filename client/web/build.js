// Bundles the client into the Python package. Names under /static carry a hash of their content.
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename } from "node:path";
import { promisify } from "node:util";
import { brotliCompress, gzip } from "node:zlib";
import { build } from "esbuild";
import { courtPictures } from "./court-pictures.js";
import { homeScreen, linkPreview } from "./home-screen.js";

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
    ...options,
  });
  return outputFiles.map(({ path, contents }) => ({ name: basename(path), contents }));
}

const [watchdog] = await compile("src/watchdog.ts", { format: "iife", target: "es5" });
const [polyfills] = await compile("src/polyfills.ts");
// One script for every page. Split by page, a race would need more bytes and many more round trips.
const app = await compile("src/main.tsx", {
  loader: { ".svg": "file" },
  plugins: [courtPictures],
  define: { POLYFILLS: JSON.stringify(`/static/${polyfills.name}`) },
  external: ["/static/*"],
});

const bundle = [...app, watchdog, polyfills];
const named = (pattern) => bundle.find(({ name }) => pattern.test(name)).name;
const { icons, appleIcon, favicon, manifest } = await homeScreen();
const preview = await linkPreview();
const page = (await readFile("index.html", "utf8"))
  .replace("main.js", named(/^main-.*js$/))
  .replace("watchdog.js", watchdog.name)
  .replace("main.css", named(/^main-.*css$/))
  .replace("logo.svg", named(/^logo-/))
  .replace("apple.png", appleIcon.name)
  .replace("preview.png", preview.name);

/** Text is compressed here, once, so that the server only has to pick a file. */
async function publish({ name, contents }) {
  const path = `${out}/static/${name}`;
  await writeFile(path, contents);
  if (name.endsWith(".png")) return;
  await writeFile(`${path}.gz`, await promisify(gzip)(contents, { level: 9 }));
  await writeFile(`${path}.br`, await promisify(brotliCompress)(contents));
}

await rm(out, { recursive: true, force: true });
await mkdir(`${out}/static`, { recursive: true });
await Promise.all([...bundle, ...icons, preview].map(publish));
await writeFile(`${out}/manifest.webmanifest`, JSON.stringify(manifest));
await writeFile(`${out}/favicon.png`, favicon.contents);
await writeFile(`${out}/index.html`, page);
