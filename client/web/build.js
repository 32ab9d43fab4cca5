// Bundles the client into the Python package. File names carry a hash of their content.
import { readFile, rm, writeFile } from "node:fs/promises";
import { basename } from "node:path";
import { build } from "esbuild";
import { courtPictures } from "./court-pictures.js";

const out = "../../server/canfield_race/web";
await rm(out, { recursive: true, force: true });

const { metafile } = await build({
  entryPoints: ["src/main.tsx"],
  outdir: `${out}/static`,
  entryNames: "[name]-[hash]",
  publicPath: "/static",
  loader: { ".svg": "file" },
  plugins: [courtPictures],
  bundle: true,
  splitting: true,
  format: "esm",
  target: ["es2022", "safari16"],
  minify: true,
  metafile: true,
});

const [script, entry] = Object.entries(metafile.outputs).find(
  ([, output]) => output.entryPoint === "src/main.tsx",
);
const page = (await readFile("index.html", "utf8"))
  .replace("main.js", basename(script))
  .replace("main.css", basename(entry.cssBundle));
await writeFile(`${out}/index.html`, page);
