"""Runs the web client's pure modules in Node."""

import json
import subprocess
from pathlib import Path

import pytest

WEB = Path(__file__).parents[2] / "client" / "web"
MODULES = (
    "browser/paths",
    "engine/board",
    "engine/game",
    "engine/moves",
    "engine/variants",
    "language/days",
    "language/format",
    "language/i18n",
    "language/matching",
    "language/names",
    "net/refusals",
    "net/run",
    "parts/group/when",
    "pages/profile/trend",
    "pages/replay/plot",
    "pages/replay/timeUse",
    "pages/screen/award",
    "pages/screen/finish",
    "parts/match/words",
    "parts/replay/line",
    "parts/replay/narration",
    "parts/replay/timeline",
    "parts/spectate/attention",
    "parts/spectate/commentary",
    "parts/spectate/grid",
    "parts/standings/Mark",
    "parts/standings/places",
    "parts/standings/verdict",
    "parts/table/automatic",
    "parts/table/deadEnd",
    "parts/table/faults",
    "parts/table/hand",
    "parts/table/layout",
    "parts/table/placement",
    "parts/table/shortcuts",
    "parts/table/speech",
    "race/offline",
    "race/pace",
    "room/bests",
)


BUNDLE = """
import { build } from "esbuild";
import { messages } from "./messages.js";
const [contents, outfile] = process.argv.slice(1);
const stdin = { contents, resolveDir: "." };
await build({ stdin, outfile, bundle: true, format: "cjs", plugins: [(await messages()).plugin] });
"""

# Each call runs the bundle again, so that no test meets the state that another left in a module.
CALLS = """
const source = require("node:fs").readFileSync(process.argv[1], "utf8");
const load = new Function("module", "require", source);
require("node:readline").createInterface(process.stdin).on("line", (line) => {
  const [call, given] = JSON.parse(line);
  try {
    const module = {};
    load(module, require);
    Object.assign(globalThis, module.exports);
    console.log(JSON.stringify({ result: new Function(`return (${call})`)()(...given) }));
  } catch (error) {
    console.log(JSON.stringify({ error: error.stack ?? String(error) }));
  }
});
"""


@pytest.fixture(scope="session")
def node(tmp_path_factory):
    """``node(function, *arguments)`` calls JavaScript that sees the modules' exports as globals."""
    bundle = tmp_path_factory.mktemp("web") / "modules.cjs"
    entry = "".join(f'export * from "./src/{module}";' for module in MODULES)
    subprocess.run(
        ["node", "--input-type=module", "-e", BUNDLE, entry, bundle], cwd=WEB, check=True
    )

    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(["node", "-e", CALLS, bundle], **pipes) as process:

        def call(function, *arguments):
            print(json.dumps([function, arguments]), file=process.stdin, flush=True)
            answer = json.loads(process.stdout.readline())
            assert "error" not in answer, answer["error"]
            return answer["result"]

        yield call
        process.kill()  # A call that has timed out may still be running.
