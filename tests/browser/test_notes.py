"""Hints and the other notes of the race screen."""

import re
from itertools import combinations

from playwright.async_api import expect

from canfield_race.engine.deals import shuffle
from tests.browser.links import Link
from tests.browser.pages import button, confirm, open_room, practise, said, visitor
from tests.browser.table import Table
from tests.games import DECK, UNWINNABLE
from tests.web.boards import board_after, stacked

# The first draw shows the 8 of hearts, which takes the only place that the reserve's card has.
TRAP_DECK = stacked(
    reserve="8D 5S 5H 5D 6C 7S 7C JH JD QH QD AH AD",
    columns="9S QS QC 2S",
    stock="2H 2D 8H",
)
SCREENS = [(320, 568), (568, 320), (844, 390), (768, 1024), (1280, 760)]
NOTE_TABLE_BOXES = """window.tableBoxes = new Set();
new MutationObserver(() => {
  const box = document.querySelector(".table-surface")?.getBoundingClientRect();
  if (box) tableBoxes.add(JSON.stringify(box));
}).observe(document, { subtree: true, childList: true, attributes: true, characterData: true })"""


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


async def test_a_dead_end_offers_what_can_help_and_its_note_covers_no_card(browser):
    page = await visitor(browser, "Ada")
    await open_room(page, deck=TRAP_DECK, start=True)
    table, note = Table(page), page.locator(".dead-end")
    await table.wait_until_playable()
    before = await table.surface.bounding_box()
    await table.play("d w0" + " d" * 11, "keys")
    await expect(note).to_contain_text("Dead end: no move can raise your score.")
    await expect(note.get_by_role("button")).to_have_text(["Undo it", "Restart", "Finish"])
    assert await table.surface.bounding_box() == before

    for width, height in SCREENS:
        await page.set_viewport_size({"width": width, "height": height})
        await expect(page.locator(".race")).to_have_attribute("data-low", str(height < 500).lower())
        await expect(note).to_be_in_viewport(ratio=1)
        assert not overlap(await note.bounding_box(), await table.surface.bounding_box())

    await table.play("d d", "keys")
    await button(note, "Undo it").click()
    await expect(note).to_have_count(0)
    assert await table.board() == board_after("d", TRAP_DECK)

    await table.play("w0", "keys")
    await button(note, "Restart").click()
    await confirm(page, "Restart")
    await expect(note).to_have_count(0)
    await table.play("d w0", "keys")
    await button(note, "Finish").click()
    await confirm(page, "Finish")
    await expect(table.surface).to_have_count(0)


async def test_nothing_that_happens_in_a_run_moves_the_table(browser, guest):
    narrow = {"viewport": {"width": 320, "height": 568}, "locale": "es-ES"}
    page, link = await visitor(browser, "Ada", phone=True, **narrow), Link()
    await page.route_web_socket(re.compile("/ws/"), link.carry)
    await page.add_init_script(NOTE_TABLE_BOXES)
    await page.clock.install()
    code = await open_room(page, deck=TRAP_DECK, time_limit=600)
    async with (await guest("Ben")).join(code) as ben:
        await button(page, said("es", "Start the race")).click()
        table = Table(page)
        await table.play("d w0" + " d" * 11, "keys")
        await expect(page.locator(".dead-end")).to_be_in_viewport(ratio=1)
        assert not overlap(
            await page.locator(".dead-end").bounding_box(), await table.surface.bounding_box()
        )
        async with (await guest("Cy")).watch(ben.room.watch_code):
            await expect(page.locator(".watchers")).to_have_count(1)
            link.up = False
            await page.clock.fast_forward(550_000)
            await expect(page.get_by_role("timer").first).to_have_attribute("data-urgent", "true")
            await expect(page.locator(".callout.warning")).to_be_in_viewport(ratio=1)
            await table.play("d", "keys")
    assert len(await page.evaluate("[...tableBoxes]")) == 1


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
