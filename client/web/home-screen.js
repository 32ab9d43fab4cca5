// What a home screen needs: the web app manifest, and icons drawn from the logo.
import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { initWasm, Resvg } from "@resvg/resvg-wasm";

const FELT_EDGE = "#0d4630";
const LOGO_GREEN = "#17694a";

/** The logo on a full square, for systems that cut their own shape out of it. */
function bled(logo, margin) {
  const side = 64 + 2 * margin;
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${side} ${side}">
    <rect width="${side}" height="${side}" fill="${LOGO_GREEN}"/>
    ${logo.replace("<svg", `<svg x="${margin}" y="${margin}" width="64" height="64"`)}</svg>`;
}

function icon(drawing, size, purpose) {
  const contents = new Resvg(drawing, { fitTo: { mode: "width", value: size } }).render().asPng();
  const hash = createHash("sha256").update(contents).digest("hex").slice(0, 8);
  return { name: `icon-${size}-${hash}.png`, contents, sizes: `${size}x${size}`, purpose };
}

export async function homeScreen() {
  const renderer = createRequire(import.meta.url).resolve("@resvg/resvg-wasm/index_bg.wasm");
  await initWasm(await readFile(renderer));
  const logo = await readFile("src/ui/logo.svg", "utf8");
  // A mask spares only a circle of 80% of the icon's width.
  const listed = [
    icon(logo, 192, "any"),
    icon(logo, 512, "any"),
    icon(bled(logo, 8), 512, "maskable"),
  ];
  const appleIcon = icon(bled(logo, 2), 180);
  const manifest = {
    id: "/",
    name: "Canfield Race",
    short_name: "Canfield",
    description: "Race your friends at Canfield solitaire.",
    start_url: "/",
    scope: "/",
    display: "standalone",
    theme_color: FELT_EDGE,
    background_color: FELT_EDGE,
    categories: ["games"],
    icons: listed.map(({ name, sizes, purpose }) => ({
      src: `/static/${name}`,
      type: "image/png",
      sizes,
      purpose,
    })),
    shortcuts: [{ name: "The daily", url: "/daily" }],
  };
  return { icons: [...listed, appleIcon], appleIcon, manifest };
}
