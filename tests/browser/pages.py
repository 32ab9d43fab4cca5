"""Steps that many tests take through the home page and a room."""

import json
import re
from pathlib import Path

from playwright.async_api import expect

from canfield_race.api.identity import COOKIE_PREFIX
from tests.browser.table import Table
from tests.games import DECK

LOCALES = Path(__file__).parents[2] / "client/web/locales"


def said(language, english, **values):
    """A message as the translator wrote it, so that a correction breaks no test."""
    catalogue = (LOCALES / f"{language}.po").read_text(encoding="utf-8")
    [quoted] = re.findall(rf'^msgid "{re.escape(english)}"\nmsgstr (".+")$', catalogue, re.M)
    return json.loads(quoted).format(**values)


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def heading(page, name):
    return page.get_by_role("heading", name=name)


def standing(page, name):
    return page.get_by_role("list", name="Standings").get_by_role("listitem").filter(has_text=name)


def seat(page, name):
    return page.get_by_role("region", name="Seats").get_by_role("listitem").filter(has_text=name)


def entry(page, name):
    return page.get_by_role("list", name="Places").get_by_role("listitem").filter(has_text=name)


async def signed_in(browser, client, path=None, address=None, **options):
    """A browser whose player is that client's."""
    page = await browser(None, **options)
    cookie = {"name": COOKIE_PREFIX, "value": client.token, "url": address or client.url}
    await page.context.add_cookies([cookie])
    if path:
        await page.goto(path)
    return page


async def visitor(browser, name, path=None, **options):
    """A browser whose player has that name."""
    page = await browser(None, **options)
    await page.request.post("/api/players", data={"name": name})
    if path:
        await page.goto(path)
    return page


async def open_room(page, **options):
    """Makes a room, takes the page there and returns its code."""
    codes = await (await page.request.post("/api/rooms", data=options)).json()
    await page.goto(f"/r/{codes['code']}")
    return codes["code"]


async def open_big_screen(host):
    async with host.context.expect_page() as opening:
        await host.get_by_role("link", name="Big screen").click()
    return await opening.value


async def practise(page, deck=DECK, **options):
    """Practice on a known deck, which starts with no countdown."""
    await open_room(page, deck=deck, practice=True, **options)
    table = Table(page)
    await table.wait_until_playable()
    return table


async def confirm(page, name):
    await button(page.get_by_role("dialog"), name).click()
    await expect(page.get_by_role("dialog")).to_have_count(0)


async def unfold(page, name):
    """Opens that fold, if it isn't open already."""
    fold = page.get_by_role("region", name=name, exact=True).locator("details").first
    await fold.evaluate("fold => fold.open = true")


async def unfold_all(page):
    """Opens every fold, and those that they hold."""
    await page.wait_for_function("""() => {
      const folds = [...document.querySelectorAll("details")];
      for (const fold of folds) fold.open = true;
      return folds.every((fold) => fold.children.length > 1);
    }""")


async def lose_answer(page, url):
    """The next such request reaches the server, and its answer never comes back."""

    async def lose(route):
        await route.fetch()
        await route.abort()

    await page.route(url, lose, times=1)


async def finish(page):
    await button(page, "Finish").click()
    await confirm(page, "Finish")


async def stored_moves(page, code, run=0):
    """The moves of a run in a room's first round, which must have closed."""
    record = await (await page.request.get(f"/api/rooms/{code}/rounds/1")).json()
    return tuple(record["runs"][run]["moves"])
