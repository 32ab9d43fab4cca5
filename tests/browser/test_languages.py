"""Choosing and changing the language, and a catalogue that doesn't load."""

from playwright.async_api import expect

from tests.browser.pages import button, seat, signed_in
from tests.browser.pseudo import disguised, serve_pseudo_language
from tests.browser.table import Table
from tests.games import DECK

RULES = disguised("Rules")
NOTE_ENGLISH = """new MutationObserver(() => {
  window.sawEnglish ||= /Rules|Solitaire, but/.test(document.getElementById("app")?.textContent);
}).observe(document, { childList: true, subtree: true })"""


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
