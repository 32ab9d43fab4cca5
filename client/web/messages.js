// An esbuild plugin that expands Lingui's macros. The English stays in the bundle, ready parsed,
// so English needs no catalogue, and a page can always fall back on it.
import { readFile } from "node:fs/promises";
import { dirname, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { transformAsync, types } from "@babel/core";
import macros from "@lingui/babel-plugin-lingui-macro";
import { makeConfig } from "@lingui/conf";
import { compileMessageOrThrow } from "@lingui/message-utils/compileMessage";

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

/** The ids of each source file's messages, by the file's absolute path. A build fills this in. */
export const messagesIn = new Map();

/** The English of each message, by its id. */
export const englishOf = new Map();

/** A catalogue is served in parts, one for each folder. */
export const partOf = (path) => dirname(relative(SOURCE, path)).split("/")[0].replace(".", "top");

/** A Babel plugin for what the macros leave behind. They mark each message with a comment. */
const compileEnglish = (ids) => ({
  visitor: {
    ObjectExpression(path) {
      const { node } = path;
      if (!node.leadingComments?.some(({ value }) => value.trim() === "i18n")) return;
      if (!path.getFunctionParent()) {
        throw new Error("A message outside a function would never change its language.");
      }
      const field = (name) => node.properties.find(({ key }) => key.name === name);
      const message = field("message");
      const id = field("id").value.value;
      ids.add(id);
      englishOf.set(id, message.value.value);
      message.value = types.valueToNode(compileMessageOrThrow(message.value.value));
      node.properties = node.properties.filter(({ key }) => !/^(comment|context)$/.test(key.name));
      node.leadingComments = null;
    },
  },
});

async function expand({ path }) {
  const source = await readFile(path, "utf8");
  if (!/from "@lingui\/\w+\/macro"/.test(source)) return;
  const ids = new Set();
  messagesIn.set(path, ids);
  const { code } = await transformAsync(source, {
    filename: path,
    configFile: false,
    babelrc: false,
    retainLines: true,
    parserOpts: { plugins: path.endsWith("x") ? ["typescript", "jsx"] : ["typescript"] },
    plugins: [[macros, { linguiConfig, stripMessageField: false }], compileEnglish(ids)],
  });
  const notice = `import { partsInUse as _parts } from ${JSON.stringify(RUNTIME)};
    _parts.add("${partOf(path)}");`;
  return { contents: `${code}\n${notice}`, loader: path.endsWith("x") ? "tsx" : "ts" };
}

export const messages = {
  name: "messages",
  setup: (build) => build.onLoad({ filter: /\.tsx?$/ }, expand),
};
