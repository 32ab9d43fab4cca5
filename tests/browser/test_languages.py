"""Choosing and changing the language, and a catalogue that doesn't load."""

import re

from playwright.async_api import expect

from canfield_race.wire import limits
from tests.browser.pages import LOCALES, button, confirm, heading, open_room, said, seat, signed_in
from tests.browser.pseudo import disguised, serve_pseudo_language
from tests.browser.table import Table
from tests.games import DECK, line_to

RULES = disguised("Rules")
NOTE_ENGLISH = """new MutationObserver(() => {
  window.sawEnglish ||= /Rules|Solitaire, but/.test(document.getElementById("app")?.textContent);
}).observe(document, { childList: true, subtree: true })"""


async def test_two_browsers_in_different_languages_finish_a_match_together(browser, guest):
    ada = await signed_in(browser, await guest("Ada"), locale="de-DE")
    code = await open_room(ada, deck=DECK, rounds=1)
    ben = await signed_in(browser, await guest("Ben"), f"/r/{code}", locale="ja-JP", phone=True)
    await expect(ada.locator(".seats li")).to_have_count(2)
    await button(ada, said("de", "Start the match")).click()
    for page, language, cards in ((ada, "de", 2), (ben, "ja", 3)):
        await Table(page).play(line_to(cards))
        await button(page, said(language, "Finish")).click()
        await confirm(page, said(language, "Finish"))

    await expect(heading(ada, said("de", "{name} is the champion", name="Ben"))).to_be_visible()
    await expect(heading(ben, said("ja", "You are the champion!"))).to_be_visible()
    for page, language in ((ada, "de"), (ben, "ja")):
        table = page.get_by_role("table", name=said(language, "Match table"))
        await expect(table.locator("tbody tr")).to_contain_text(["Ben", "Ada"])
    await ada.goto("/me")
    await expect(ada.get_by_text(said("de", "A device"), exact=True)).to_be_visible()


def guest_names(language):
    """Every name that the page can make up for a guest."""
    english = re.findall(
        r'^msgid "((?:Bold|Badger), .+)"', (LOCALES / "en.po").read_text("utf-8"), re.M
    )
    animals, adjectives = (said(language, words).split(",") for words in english)
    pattern = said(language, "{adjective} {animal}", adjective="{0}", animal="{1}")
    return {pattern.format(a.strip(), b.strip()) for a in adjectives for b in animals}


async def test_a_guest_is_named_in_their_own_language(browser):
    for catalogue in LOCALES.glob("*.po"):
        names = guest_names(catalogue.stem)
        assert len(names) >= 100
        assert max(map(len, names)) <= limits.NAME_LENGTH
    page = await browser(locale="de-DE")
    await button(page, said("de", "Race your friends")).click()
    assert await page.locator(".seats .name").inner_text() in guest_names("de")


async def test_a_browser_gets_its_own_catalogue_and_never_sees_english(browser):
    page, asked = await browser(None, locale="ja-JP"), []
    await serve_pseudo_language(page.context)
    await page.add_init_script(NOTE_ENGLISH)
    page.on("request", lambda sent: sent.url.endswith(".json") and asked.append(sent.url))
    await page.goto("/")
    await expect(page.get_by_role("link", name=RULES, exact=True)).to_be_visible()
    await expect(page.locator("html")).to_have_attribute("lang", "ja")
    assert await page.evaluate("sawEnglish") is False
    assert asked
    assert all("/static/ja-" in url for url in asked)


async def test_a_change_of_language_reaches_other_tabs_and_costs_no_move(browser, room, guest):
    [bob] = await room("Bob", deck=DECK)
    page = await signed_in(browser, await guest("Ada"), f"/r/{bob.code}")
    await serve_pseudo_language(page.context)
    await expect(seat(page, "Ada")).to_be_visible()
    await bob.start()
    await Table(page).play("d")
    sockets = []
    page.on("websocket", lambda socket: sockets.append(socket))
    other = await page.context.new_page()
    await other.goto("/")
    await button(other, "Options").click()
    await other.get_by_role("combobox", name="Language").select_option(label="日本語")
    await expect(other.locator("nav")).to_contain_text(RULES)
    await expect(page.locator("html")).to_have_attribute("lang", "ja")
    await other.locator("dialog select").select_option(label="English")
    await expect(page.locator("html")).to_have_attribute("lang", "en")
    await Table(page).play("d")
    await expect(page.locator('[data-seq="2"]')).to_be_visible()
    assert sockets == []


async def test_a_race_goes_on_in_english_if_the_catalogue_does_not_load(browser):
    page = await browser(None, locale="de-DE")
    await page.route("**/static/de-*.json", lambda route: route.abort())
    await page.goto("/")
    await expect(page.get_by_text("Your language didn't load")).to_be_visible()
    await button(page, "Race your friends").click()
    await button(page, "Start the race").click()
    await Table(page).play("d")
    await page.unroute("**/static/de-*.json")
    await page.evaluate("dispatchEvent(new Event('online'))")
    await expect(page.locator("html")).to_have_attribute("lang", "de")
