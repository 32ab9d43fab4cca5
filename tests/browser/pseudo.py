"""A made-up language: the English, a third longer, with an accent on every letter."""

import asyncio
import json
import re
from string import ascii_lowercase

from playwright.async_api import expect

from canfield_race.api.pages import WEB
from tests.servers import SITE_NAME

_ACCENTS = str.maketrans(ascii_lowercase, "áƀçðéƒĝĥíĵķĺɱñóþɋŕšţúṽŵẋýž")
_FRAMES_TO_SETTLE = 5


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


_SWITCH = """(language) => {
  if (language) localStorage.setItem("canfield.language", language);
  else localStorage.removeItem("canfield.language");
  dispatchEvent(new StorageEvent("storage", { key: "canfield.language" }));
}"""

# A toast, a form's failure, a spoken move and a line of commentary were put into words before the
# language changed.
_FAULTS = """(names) => {
  const found = new Set();
  const verbatim = new RegExp(names, "g");
  const check = (text, where) =>
    /[A-Za-z][a-z]/.test(text?.replace(verbatim, "") ?? "") && found.add(`${where} "${text}"`);
  check(document.title, "unmarked title");
  for (const element of document.querySelectorAll("#app *")) {
    if (element.closest(".toast, .failure, .table [aria-live], .calls time ~ span")) continue;
    const own = [...element.childNodes].filter((node) => node instanceof Text && node.data.trim());
    for (const name of ["aria-label", "aria-valuetext", "title", "placeholder", "alt"])
      check(element.getAttribute(name), `unmarked ${name}`);
    if (element.translate === false) continue;
    for (const node of own) {
      check(node.data, "unmarked text");
      if (element.closest(".visually-hidden, svg")) continue;
      // A board that is scrolled out of sight keeps its old size until it is shown.
      if (!element.checkVisibility({ contentVisibilityAuto: true })) continue;
      const range = new Range();
      range.selectNode(node);
      const text = range.getBoundingClientRect();
      const box = (element.closest(".button, dialog") ?? document.body).getBoundingClientRect();
      if (text.width && (text.right > box.right + 1 || text.left < box.left - 1) && !cut(element))
        found.add(`overflowing "${node.data}"`);
    }
  }
  if (document.documentElement.scrollWidth > 320) found.add("the page scrolls sideways");
  return [...found];

  // Text may be longer than its place if it scrolls there, or ends in an ellipsis.
  function cut(element) {
    if (element.matches("dialog, body")) return false;
    const { overflowX, textOverflow } = getComputedStyle(element);
    return overflowX === "auto" || textOverflow === "ellipsis" || cut(element.parentElement);
  }
}"""

# What is the same in every language: addresses, ids, names, and what the tests' players type.
_VERBATIM = (
    r"https?://\S+|\b[0-9a-f]{4,}\b|Canfield Race|English|Español|Français|Deutsch|Português"
    r"|Brasil|\bTea( and cards)?|Asia/Tokyo|Good luck!|Player \d+|\bLate\b"
    f"|Swift Otter|Lucky Heron|Calm Badger|{re.escape(SITE_NAME)}"
)


async def _show(page, language, size):
    """Both change at once, since each would have the whole page laid out and painted."""
    await asyncio.gather(page.evaluate(_SWITCH, language), page.set_viewport_size(size))
    await expect(page.locator("html")).to_have_attribute("lang", language or "en")


async def language_faults(page):
    """Shows the page in the made-up language at 320 px, and lists what is English or too wide."""
    size = page.viewport_size
    await serve_pseudo_language(page.context)
    await _show(page, "ja", {"width": 320, "height": 640})
    # What is laid out by measuring, such as the table, takes a few frames to fit a new size.
    for _ in range(_FRAMES_TO_SETTLE):
        await page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        if not (faults := await page.evaluate(_FAULTS, _VERBATIM)):
            break
    await _show(page, None, size)
    await page.context.unroute("**/static/ja-*.json")
    return faults
