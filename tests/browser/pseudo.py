"""A made-up language: the English, a third longer, with an accent on every letter."""

import subprocess
from functools import cache

from tests.web.conftest import WEB

_CATALOGUE = """
import { compileMessageOrThrow } from "@lingui/message-utils/compileMessage";
import { build } from "esbuild";
import { englishOf, messages } from "./messages.js";
await build({ entryPoints: ["src/**/*.ts", "src/**/*.tsx"], outdir: "none", write: false,
  plugins: [messages] });
const [plain, accented] = ["abcdefghijklmnopqrstuvwxyz", "áƀçðéƒĝĥíĵķĺɱñóþɋŕšţúṽŵẋýž"];
const letter = (found) => accented[plain.indexOf(found.toLowerCase())];
const disguise = (text) => text.replace(/[aeiou]/g, "$&$&").replace(/[a-z]/gi, letter);
const entries = [...englishOf].map(([id, text]) => [id, compileMessageOrThrow(text, disguise)]);
console.log(JSON.stringify(Object.fromEntries(entries)));
"""

RULES = "ŕúúĺééš"


@cache
def catalogue():
    return subprocess.check_output(["node", "--input-type=module", "-e", _CATALOGUE], cwd=WEB)


async def serve_pseudo_language(context):
    """It takes the place of Japanese, whose dates and lists have no Latin letters either."""
    body = catalogue()
    await context.route("**/static/ja-*.json", lambda route: route.fulfill(body=body))
