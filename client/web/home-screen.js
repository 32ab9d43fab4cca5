// How the site looks outside its pages: the web app manifest, icons and the picture for links.
import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { initWasm, Resvg } from "@resvg/resvg-wasm";

const FELT_EDGE = "#0d4630";
const LOGO_GREEN = "#17694a";

const renderer = createRequire(import.meta.url).resolve("@resvg/resvg-wasm/index_bg.wasm");
await initWasm(await readFile(renderer));

function png(name, drawing, width) {
  const contents = new Resvg(drawing, { fitTo: { mode: "width", value: width } }).render().asPng();
  const hash = createHash("sha256").update(contents).digest("hex").slice(0, 8);
  return { name: `${name}-${hash}.png`, contents };
}

/** The logo on a full square, for systems that cut their own shape out of it. */
function bled(logo, margin) {
  const side = 64 + 2 * margin;
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${side} ${side}">
    <rect width="${side}" height="${side}" fill="${LOGO_GREEN}"/>
    ${logo.replace("<svg", `<svg x="${margin}" y="${margin}" width="64" height="64"`)}</svg>`;
}

function icon(drawing, size, purpose) {
  return { ...png(`icon-${size}`, drawing, size), sizes: `${size}x${size}`, purpose };
}

export async function homeScreen() {
  const logo = await readFile("src/parts/frame/logo.svg", "utf8");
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
  return { icons: [...listed, appleIcon], appleIcon, favicon: icon(logo, 48), manifest };
}

/**
 * The one picture that every link unfurls with: a fan of face-down cards behind the logo.
 *
 * It has no words, so it suits any site's name. Some chat apps crop it to the middle square.
 */
export async function linkPreview() {
  const logo = await readFile("src/parts/frame/logo.svg", "utf8");
  const back = await readFile("src/parts/table/back.svg", "utf8");
  const fan = [-30, 30, -15, 15, 0].map(
    (angle) => `<use href="#card" transform="rotate(${angle} 600 760)"/>`,
  );
  const drawing = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1200 630">
    <defs>
      <filter id="shadow"><feDropShadow dx="0" dy="3" stdDeviation="5" flood-opacity="0.4"/></filter>
      <g id="card">
        <rect x="480" y="80" width="240" height="336" rx="18" fill="#fffdf8" filter="url(#shadow)"/>
        ${back.replace("<svg", '<svg x="480" y="80" width="240" height="336"')}
      </g>
    </defs>
    <rect width="1200" height="630" fill="${FELT_EDGE}"/>
    ${fan.join("")}
    <rect x="499" y="359" width="202" height="202" rx="48" fill="#ffd36b" filter="url(#shadow)"/>
    ${logo.replace("<svg", '<svg x="505" y="365" width="190" height="190"')}</svg>`;
  return png("preview", drawing, 1200);
}
