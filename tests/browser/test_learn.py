"""The guided deal, wherever it is offered."""

import pytest
from playwright.async_api import expect

from tests.browser.pages import button, heading, visitor
from tests.browser.table import Table

STEPS = {
    "The base rank": "0f",
    "Gaps": "r0",
    "The reserve": "r0",
    "Foundations climb": "rf",
    "After the King, the Ace": "rf",
    "The stock": "d",
    "Columns wrap too": "w2",
    "Several cards at once": "03:2",
}


def offer(page):
    return page.get_by_role("complementary", name="Guided deal")


async def test_one_tap_makes_each_step_with_no_guest_and_the_end_leads_to_a_game(browser):
    page = await browser(phone=True)
    await button(offer(page), "Learn").tap()
    table = Table(page)
    for title, move in STEPS.items():
        await expect(heading(page, title)).to_be_visible()
        await expect(page.locator('[data-kind="hint"]')).to_have_attribute(
            "data-light", move[:2][-1]
        )
        await table.tap((await table.survey()).grip(move[0], int(move[3:] or 1)), touch=True)
    await expect(heading(page, "That's Canfield")).to_be_visible()
    assert await page.context.cookies() == []

    easier = page.get_by_role("group", name="Easier: draw one")
    for width, height in ((568, 320), (320, 568), (390, 664)):
        await page.set_viewport_size({"width": width, "height": height})
        for way in await page.locator(".coach .button").all():
            await expect(way).to_be_in_viewport(ratio=1)
    async with page.expect_request("**/api/rooms") as asking:
        await button(easier, "Practice").tap()
    assert (await asking.value).post_data_json == {"practice": True, "variant": "draw-one"}
    await expect(button(page, "Hint")).to_be_enabled()
    await page.goto("/")
    await expect(button(page, "Race your friends")).to_be_visible()
    await expect(offer(page)).to_have_count(0)


@pytest.mark.parametrize("by", ["keys", "drag"])
async def test_a_stray_move_is_played_then_put_back_and_options_make_none(browser, by):
    page = await browser(None)
    await page.add_init_script("localStorage.setItem('canfield.sendSafeCards', 'true')")
    await page.clock.install(time=0)
    await page.goto("/learn")
    table, spoken = Table(page), page.get_by_role("region", name="Lesson").locator("[aria-live]")
    await expect(spoken).to_contain_text("press 1 then F")
    await page.clock.pause_at(3600)
    await table.wait_for_seq(0)

    await table.play("d", by)
    await expect(spoken).to_contain_text("fine in a real game")
    await expect(spoken).to_contain_text("all four start at its rank")
    await page.clock.resume()
    await table.wait_for_seq(0)
    await table.play(STEPS.values(), by)
    await expect(heading(page, "That's Canfield")).to_be_focused()


async def test_the_piles_keep_their_captions_on_a_small_screen_with_large_text(browser):
    page = await browser("/learn", viewport={"width": 320, "height": 568})
    await page.evaluate("document.documentElement.style.fontSize = '200%'")
    for caption in ("Reserve", "Stock"):
        await expect(page.get_by_text(caption, exact=True)).to_be_in_viewport(ratio=1)
    await expect(page.get_by_text("Send the Queen of spades up.")).to_be_in_viewport(ratio=1)


async def test_skipping_is_remembered(browser):
    page = await browser("/rules")
    await button(offer(page), "Learn").click()
    await button(page, "Skip").click()
    await expect(button(page, "Race your friends")).to_be_visible()
    await page.goto("/rules")
    await expect(page.get_by_role("link", name="Guided deal")).to_be_visible()
    await expect(offer(page)).to_have_count(0)


async def test_a_learner_in_a_lobby_keeps_the_seat_and_is_dealt_in(browser, guest):
    page = await visitor(browser, "Ada")
    host = await guest("Ben")
    code = (await host.create_room()).code
    async with host.join(code) as seat:
        await page.goto(f"/r/{code}")
        await button(offer(page), "Learn").click()
        await Table(page).play("0f")
        await expect(page.get_by_text("Your seat is kept · 2 here")).to_be_visible()
        await seat.start()
        await expect(page.get_by_text("Deck hash")).to_be_visible()
        await Table(page, ".race").play("d")
