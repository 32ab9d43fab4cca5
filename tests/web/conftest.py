"""Runs the web client's pure modules in Node."""

import json
import subprocess
from pathlib import Path

import pytest

WEB = Path(__file__).parents[2] / "client" / "web"
MODULES = (
    "daily/days",
    "daily/pace",
    "engine/board",
    "engine/game",
    "engine/moves",
    "engine/variants",
    "language/i18n",
    "language/matching",
    "groups/when",
    "match/words",
    "profile/trend",
    "replay/line",
    "replay/narration",
    "replay/plot",
    "replay/timeline",
    "net/refusals",
    "net/run",
    "room/code",
    "room/offline",
    "room/race/bests",
    "room/race/places",
    "table/automatic",
    "table/deadEnd",
    "table/faults",
    "table/hand",
    "table/layout",
    "table/placement",
    "table/shortcuts",
    "table/speech",
    "ui/format",
    "ui/marks",
    "ui/namesakes",
    "ui/verdict",
    "watch/attention",
    "watch/commentary",
    "watch/grid",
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
