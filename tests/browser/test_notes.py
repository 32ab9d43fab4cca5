"""Hints and the other notes of the race screen."""

import re
from itertools import combinations

from playwright.async_api import expect

from canfield_race.engine.deals import shuffle
from tests.browser.links import Link
from tests.browser.pages import button, confirm, open_room, practise, visitor
from tests.games import DECK, UNWINNABLE
from tests.web.boards import board_after, stacked

# Only black cards show, and none of them can go up.
DEAD_DECK = stacked(
    reserve="KS",
    columns="9S 9C TS TC",
    stock="2H 2D 2S 3H 3D 3S 4H 4D 4S 6H 6D 6S 7H 7D 7S 8H 8D 8S "
    "9H 9D 2C TH TD 3C JH JD JS QH QD QS KH KD KC AS",
)
SCREENS = [(320, 568), (568, 320), (844, 390), (768, 1024), (1280, 760)]


def overlap(a, b):
    return all(
        a[at] < b[at] + b[size] - 1 and b[at] < a[at] + a[size] - 1
        for at, size in (("x", "width"), ("y", "height"))
    )


async def test_a_hint_is_played_by_a_tap_and_leads_back_from_a_lost_game(browser):
    page = await visitor(browser, "Ada", phone=True)
    deck = shuffle("t213")
    table = await practise(page, deck)

    async def follow_hint(text):
        await button(page, "Hint").tap()
        await expect(page.locator(".callout")).to_have_text(text)
        pile = await page.locator('[data-state="lit"]').get_attribute("data-pile")
        await table.tap((await table.survey()).grip(pile), touch=True)

    await follow_hint(re.compile("^(Send|Put)"))
    before = await table.board()
    await follow_hint("Put the 5 of spades in the gap.")
    assert ["5S"] in (await table.board())["columns"]

    await table.play("u rf d d", "keys")
    await button(page, "Hint").tap()
    await button(page, "Undo 3 moves").tap()
    await expect(page.locator(".callout")).to_contain_text("Try another way")
    assert await table.board() == before


async def test_a_hint_says_when_the_deal_was_never_winnable(browser):
    page = await visitor(browser, "Ada")
    await practise(page, UNWINNABLE[0]["deck"])
    await button(page, "Hint").click()
    await expect(page.locator(".callout")).to_contain_text("could never be won")


async def test_a_hint_that_cannot_come_says_so(browser):
    page, link = await visitor(browser, "Ada"), Link()
    await page.route_web_socket(re.compile("/ws/"), link.carry)
    await page.route("**/hint", lambda _: None)
    await page.clock.install()
    table, note = await practise(page), page.locator(".callout").first
    await button(page, "Hint").click()
    await expect(note).to_have_text("Thinking…")
    await page.clock.fast_forward(10_000)
    await expect(note).to_have_text("The hint hasn't arrived. Ask again.")

    link.up = False
    await table.play("d")
    await button(page, "Hint").click()
    await page.evaluate("dispatchEvent(new Event('offline'))")
    await page.clock.fast_forward(3000)
    await expect(note).to_contain_text("Hints need a connection.")


async def test_finish_is_offered_at_a_dead_end_and_no_note_covers_the_table(browser):
    page = await visitor(browser, "Ada")
    table = await practise(page, DEAD_DECK)
    offer = button(page, "Finish with 1 card")
    await table.play("d " * 11, "keys")
    await expect(offer).to_have_count(0)
    before = await table.surface.bounding_box()
    await table.play("d", "keys")
    await expect(offer).to_be_visible()
    assert await table.surface.bounding_box() == before

    for width, height in SCREENS:
        await page.set_viewport_size({"width": width, "height": height})
        await expect(page.locator(".race")).to_have_attribute("data-low", str(height < 500).lower())
        await expect(offer).to_be_in_viewport(ratio=1)
        note = await page.locator(".callout").bounding_box()
        assert not overlap(note, await table.surface.bounding_box())
    assert await table.board() == board_after("d" * 12, DEAD_DECK)

    await offer.click()
    await confirm(page, "Keep playing")
    await offer.click()
    await confirm(page, "Finish")
    await expect(table.surface).to_have_count(0)


async def test_the_race_panel_fits_a_small_screen_at_any_text_size(browser, guest):
    page = await visitor(browser, "Ada", viewport={"width": 320, "height": 568})
    async with (await guest("Ben")).join(await open_room(page, deck=DECK)):
        await button(page, "Start the race").click()
        await expect(page.get_by_role("timer")).to_be_visible()
        parts = await page.locator(".race-status > *, .race-actions button").all()
        for size in ("100%", "150%", "200%"):
            await page.evaluate("(size) => document.documentElement.style.fontSize = size", size)
            boxes = [await part.bounding_box() for part in parts]
            assert not any(overlap(a, b) for a, b in combinations(boxes, 2)), size
            assert all(0 <= box["x"] <= 320 - box["width"] for box in boxes), size
