"""A made-up language: the English, a third longer, with an accent on every letter."""

import json
import re
from string import ascii_lowercase

from canfield_race.api.static import WEB

_ACCENTS = str.maketrans(ascii_lowercase, "áƀçðéƒĝĥíĵķĺɱñóþɋŕšţúṽŵẋýž")


def disguised(text):
    return re.sub("[aeiou]", r"\g<0>\g<0>", text.lower()).translate(_ACCENTS)


def _message(tokens):
    """A parsed message is a list of text and values. A plural has a message for each form."""
    return [disguised(token) if isinstance(token, str) else _value(token) for token in tokens]


def _value(value):
    match value:
        case [name, kind, dict(forms)]:
            forms = {k: v if k == "offset" else _message(v) for k, v in forms.items()}
            return [name, kind, forms]
        case _:
            return value


async def serve_pseudo_language(context):
    """It takes the place of Japanese, whose dates and lists have no Latin letters either."""

    async def answer(route):
        name = route.request.url.rpartition("/ja-")[2]
        part = json.loads((WEB / "static" / f"en-{name}").read_text())
        messages = part.items() if isinstance(part, dict) else enumerate(part)
        await route.fulfill(json={key: _message(tokens) for key, tokens in messages})

    await context.route("**/static/ja-*.json", answer)
