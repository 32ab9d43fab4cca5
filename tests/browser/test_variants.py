import pytest
from playwright.async_api import expect

from canfield_race.engine.game import Rules
from tests.browser.pages import button, confirm, heading, open_room, practise, visitor
from tests.browser.table import Table
from tests.games import WINS, played
from tests.web.boards import as_json, stacked


@pytest.mark.parametrize(
    ("variant", "title"),
    [("draw-one", "Draw one"), ("classic", "Classic"), ("rainfall", "Rainfall")],
)
async def test_a_host_chooses_a_variant_and_wins_a_race_in_it(browser, variant, title):
    deck, line = WINS[variant][0]
    page = await visitor(browser, "Ada")
    await open_room(page, deck=deck)
    await button(page, "Change settings").click()
    await button(page, "More variants").click()
    choice = page.get_by_role("radio", name=title)
    await choice.click()
    await expect(choice).to_be_checked()
    await confirm(page, "Close")
    await expect(page.get_by_role("region", name="Settings")).to_contain_text(title)
    await button(page, "Start the race").click()

    table = Table(page)
    await table.play(line[:-1], "keys")
    assert await table.board() == as_json(played(line[:-1], deck, Rules(variant=variant)).board)
    await table.attempt(line[-1], "keys")
    await expect(heading(page, "You won!")).to_be_visible()
    await expect(page.get_by_role("region", name="The deal")).to_contain_text(title)


async def test_part_of_a_column_says_why_it_will_not_lift_and_a_gap_fills_itself(browser):
    deck = stacked(reserve="7C 2D 3D", columns="9S 8H 9C KS")
    page = await visitor(browser, "Ada")
    table = await practise(page, deck, variant="classic")
    await table.play("10", "keys")
    await expect(table.speech).to_contain_text("The 7 of clubs fills column 2.")
    await table.play("10", "keys")
    await expect(table.speech).to_contain_text("3 of diamonds on top")
    seen = await table.survey()
    assert seen.board["columns"][:2] == [["9S", "8H", "7C"], ["2D"]]

    async def lift():
        await page.mouse.move(*seen.grip("0", 2))
        await page.mouse.down()
        await page.mouse.move(*seen.target("2"))

    for attempt in (lambda: table.tap(seen.grip("0", 2)), lambda: page.keyboard.type("13"), lift):
        await attempt()
        await expect(table.reason).to_have_text("Move one card, or the whole column.")
        await expect(page.locator('[data-state="dragged"]')).to_have_count(0)
        await page.keyboard.press("Escape")
        await expect(table.reason).to_have_count(0)
    assert await table.board() == seen.board
