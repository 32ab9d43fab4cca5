// Expands Lingui's macros for esbuild.
import { readFile } from "node:fs/promises";
import { dirname, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { transformAsync, types } from "@babel/core";
import macros from "@lingui/babel-plugin-lingui-macro";
import { makeConfig } from "@lingui/conf";
import { compileMessageOrThrow } from "@lingui/message-utils/compileMessage";

import { build } from "esbuild";

const SOURCE = fileURLToPath(new URL("src", import.meta.url));
const RUNTIME = `${SOURCE}/language/i18n.ts`;

const linguiConfig = makeConfig(
  {
    locales: ["en"],
    runtimeConfigModule: {
      i18n: [RUNTIME, "i18n"],
      Trans: [`${SOURCE}/language/Trans.tsx`, "Trans"],
    },
  },
  { skipValidation: true },
);

const partOf = (path) => dirname(relative(SOURCE, path)).replace(".", "top").replace("/", "-");

/** A Babel plugin for what the macros leave behind. They mark each message with a comment. */
const eachMessage = (rewrite) => ({
  visitor: {
    ObjectExpression(path) {
      const { node } = path;
      if (!node.leadingComments?.some(({ value }) => value.trim() === "i18n")) return;
      if (!path.getFunctionParent()) {
        throw new Error("A message outside a function would never change its language.");
      }
      const field = (name) => node.properties.find(({ key }) => key.name === name)?.value.value;
      const fields = types.valueToNode(rewrite(field("id"), field("message"))).properties;
      const kept = node.properties.filter(({ key }) => /^(values|components)$/.test(key.name));
      node.properties = [...fields, ...kept];
      node.leadingComments = null;
    },
  },
});

/** `rewrite(id, english)` gives the fields that stand for a message in the bundle. */
async function expand(path, rewrite, ending = "") {
  const source = await readFile(path, "utf8");
  if (!/from "@lingui\/\w+\/macro"/.test(source)) return;

  const { code } = await transformAsync(source, {
    filename: path,
    configFile: false,
    babelrc: false,
    retainLines: true,
    parserOpts: { plugins: path.endsWith("x") ? ["typescript", "jsx"] : ["typescript"] },
    plugins: [[macros, { linguiConfig, stripMessageField: false }], eachMessage(rewrite)],
  });

  return { contents: `${code}\n${ending}`, loader: path.endsWith("x") ? "tsx" : "ts" };
}

/** The source files that `entry` needs at once, without those that it loads lazily. */
export async function filesOfFirstScript(entry) {
  const lazyImports = {
    name: "lazy imports",
    setup: (build) =>
      build.onResolve({ filter: /./ }, ({ kind }) =>
        kind === "dynamic-import" ? { external: true } : undefined,
      ),
  };
  const { metafile } = await build({
    entryPoints: [entry],
    bundle: true,
    write: false,
    metafile: true,
    packages: "external",
    external: ["*.svg", "court-pictures*"],
    plugins: [lazyImports],
  });
  return Object.keys(metafile.inputs)
    .map((path) => resolve(path))
    .sort();
}

/**
 * Gives the esbuild plugin, and the parts of the catalogue, which it fills with English by id.
 *
 * The messages of `firstFiles` make up the part "core". To keep a first visit small, those files
 * hold only each message's number in that part. Any other file keeps its English to fall back on,
 * and its messages go in a part that is named for its folder.
 */
export async function messages(firstFiles = []) {
  const core = new Map();
  const parts = new Map([["core", core]]);
  const first = new Map();
  // One file at a time, so that the numbers are the same in every build.
  for (const path of firstFiles) {
    first.set(
      path,
      await expand(path, (id, english) => ({ id: [...core.set(id, english).keys()].indexOf(id) })),
    );
  }
  function expandLater(path) {
    const part = partOf(path);
    const keepEnglish = (id, english) => {
      parts.set(part, (parts.get(part) ?? new Map()).set(id, english));
      return { id, message: compileMessageOrThrow(english) };
    };
    const notice = `import { partsInUse as _parts } from ${JSON.stringify(RUNTIME)};
      _parts.add("${part}");`;
    return expand(path, keepEnglish, notice);
  }
  const load = ({ path }) => (first.has(path) ? first.get(path) : expandLater(path));
  return {
    parts,
    plugin: { name: "messages", setup: (build) => build.onLoad({ filter: /\.tsx?$/ }, load) },
  };
}

/** An esbuild plugin for a script that has no catalogue. `translations(id)` stands for a message. */
export const inlineMessages = (translations) => ({
  name: "inline messages",
  setup: (build) => build.onLoad({ filter: /\.ts$/ }, ({ path }) => expand(path, translations)),
});
