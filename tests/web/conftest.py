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


@pytest.fixture(scope="session")
def node(tmp_path_factory):
    """``node(function, *arguments)`` calls JavaScript that sees the modules' exports as globals."""
    bundle = tmp_path_factory.mktemp("web") / "modules.cjs"
    entry = "".join(f'export * from "./src/{module}";' for module in MODULES)
    subprocess.run(
        ["node", "--input-type=module", "-e", BUNDLE, entry, bundle], cwd=WEB, check=True
    )

    def call(function, *arguments):
        script = f"""
            Object.assign(globalThis, require({json.dumps(str(bundle))}));
            const given = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
            console.log(JSON.stringify(({function})(...given)));
        """
        output = subprocess.check_output(
            ["node", "-e", script], input=json.dumps(arguments), text=True
        )
        return json.loads(output)

    return call
