import re

import pytest
from playwright.async_api import expect

from tests.browser.pages import (
    button,
    confirm,
    finish,
    heading,
    open_room,
    seat,
    standing,
    unfold,
    visitor,
)
from tests.browser.table import Table
from tests.games import DECK, WINNING_LINE, line_to, played


@pytest.mark.timeout(300)
async def test_two_friends_race_to_a_win_through_a_reload_and_start_a_rematch(browser):
    ada = await visitor(browser, "Ada", "/")
    await button(ada, "Race your friends").click()
    await button(ada, "Change settings").click()
    await unfold(ada, "More settings")
    await ada.get_by_label("Seed or deck").fill(" ".join(DECK))
    await button(ada, "Use").click()
    await confirm(ada, "Close")
    link = await ada.locator(".invitation-link").inner_text()
    ben = await visitor(browser, "Ben", link, phone=True)
    await expect(ben.get_by_role("region", name="Settings")).to_contain_text("Known")
    await expect(seat(ada, "Ben")).to_be_visible()
    await button(ada, "Start the race").click()
    await expect(ben).to_have_title(re.compile("Get ready"))

    table, half = Table(ada), len(WINNING_LINE) // 2
    await table.play(WINNING_LINE[:half])
    progress = standing(ben, "Ada").locator("b")
    await expect(progress).to_have_text(str(played(WINNING_LINE[:half]).best))

    board, clock = await table.board(), await ada.get_by_role("timer").inner_text()
    await ada.reload()
    await table.wait_for_seq(half)
    restored = await table.board()
    assert restored == board | {"reserve_top": board["reserve_top"] or restored["reserve_top"]}
    assert "0:00" < await ada.get_by_role("timer").inner_text() <= clock < "8:00"
    await expect(standing(ada, "Ada")).to_have_attribute("data-you", "true")

    await table.play(WINNING_LINE[half:])
    await expect(progress).to_have_text("52")
    await expect(ada.get_by_role("timer", name="Time played")).to_have_attribute(
        "data-urgent", "false"
    )
    await expect(ben.get_by_role("timer")).to_have_attribute("data-urgent", "true")
    await finish(ben)

    await expect(heading(ada, "You won!")).to_be_visible()
    await expect(heading(ben, "Ada wins")).to_be_visible()
    figures = ".standings :is(.standing-rank, .name, b, .standing-note, .standing-time)"
    result = await ada.locator(figures).all_inner_texts()
    assert result == await ben.locator(figures).all_inner_texts()
    assert result[:3] + result[5:9] == [
        "1",
        "Ada",
        "52",
        "2",
        "Ben",
        "1",
        "51 cards fewer than 1st",
    ]
    await ben.get_by_text("The evening").tap()
    await expect(seat(ben, "Ada")).to_contain_text("2 points, 1 win")
    await ben.get_by_text("Bankroll").tap()
    await expect(ben.get_by_role("region", name="Bankroll")).to_contain_text("Ada+$210")

    for page in (ada, ben):
        await button(page, "Rematch").click()
    for page in (ada, ben):
        await Table(page).wait_until_playable()
    assert await table.board() == await Table(ben).board()
    await expect(heading(ben, "Round 2")).to_be_attached()


async def test_a_racer_is_told_of_being_passed_and_then_watches_like_a_latecomer(browser, room):
    (rival,) = await room("Ada", deck=DECK)
    ben = await visitor(browser, "Ben", f"/r/{rival.code}")
    await expect(seat(ben, "Ben")).to_be_visible()
    await rival.start()
    await Table(ben).play(line_to(2))
    await expect(ben.locator(".race-place")).to_have_text("1st of 2")
    await expect(standing(ben, "Ben").locator("b")).to_have_text("2")

    await rival.play(*line_to(3))
    await expect(ben.get_by_text("Ada passed you. You are 2nd.")).to_be_visible()

    await finish(ben)
    await button(ben, "Watch the others").click()
    late = await visitor(browser, "Cy", f"/r/{rival.code}", phone=True)
    await expect(late.get_by_text("You have a seat in the next round")).to_be_visible()
    for page in (ben, late):
        await expect(page.locator(f'[data-seq="{len(line_to(3))}"]').first).to_be_visible()


async def test_one_click_starts_a_race_against_labelled_bots(browser):
    page = await browser(phone=True)
    await button(page, "Race bots Three rivals, ready right now.").click()
    await Table(page).wait_until_playable()
    await expect(page.locator(".standings .tag", has_text="bot")).to_have_count(3)
    assert await page.evaluate("document.documentElement.scrollHeight <= innerHeight")

    await button(page, "Menu").click()
    await button(page, "Restart").click()
    await confirm(page, "Restart")
    await Table(page).wait_for_seq(1)


async def test_practice_has_a_hint_a_restart_and_a_new_deal(browser):
    page = await browser()
    await page.get_by_role("button", name="Practice").click()
    await page.get_by_label("Or a seed").fill(" ".join(DECK))
    await button(page, "Deal").click()
    table = Table(page)
    await table.wait_until_playable()
    opening = await table.board()
    await table.play(WINNING_LINE[:6])

    await button(page, "Hint").click()
    await expect(page.locator('.light[data-kind="hint"]').first).to_be_visible()
    await expect(page.locator(".callout")).to_have_text(re.compile("^(Draw|Send|Put|Turn) "))

    await button(page, "Restart").click()
    await confirm(page, "Restart")
    await table.wait_for_seq(7)
    assert await table.board() == opening
    await expect(page.locator(".callout")).to_have_count(0)

    await button(page, "New deal").click()
    await confirm(page, "New deal")
    await table.wait_for_seq(0)
    assert await table.board() != opening


async def test_quick_race_matches_two_who_are_waiting(browser, start_server):
    server = start_server()
    ada = await browser(on=server)
    await ada.get_by_role("button", name="Quick race").click()
    await expect(heading(ada, "Looking for rivals")).to_be_visible()
    ben = await browser(on=server)
    await expect(ben.get_by_role("region", name="Public rooms")).to_contain_text("1 player")
    await ben.get_by_role("button", name="Quick race").click()
    for page in (ada, ben):
        await expect(page.locator(".race-place")).to_have_text("1st of 2")


async def test_quick_race_offers_bots_to_someone_left_waiting(browser, start_server):
    page = await browser(on=start_server())
    await page.clock.install()
    await page.get_by_role("button", name="Quick race").click()
    await expect(page.get_by_text("as soon as someone else asks")).to_be_visible()
    await expect(page).to_have_title(re.compile("Quick race"))  # Its effects have run.
    await page.clock.fast_forward(10_000)
    await button(page, "Race bots instead").dblclick()
    await expect(page.locator(".standings .tag", has_text="bot")).to_have_count(3)


async def test_finish_says_that_bots_play_on(browser):
    page = await visitor(browser, "Ada")
    await open_room(page, deck=DECK, bots=[{}, {}], start=True)
    await Table(page).wait_until_playable()
    await button(page, "Finish").click()
    await expect(page.get_by_role("dialog")).to_contain_text("The bots will play on")


async def test_restart_returns_to_the_position_that_is_being_retried(browser, race):
    [ann] = await race("Ann", deck=DECK, practice=True)
    await ann.play(*line_to(14))
    await ann.finish()
    position = {"record": (await ann.phase("results")).record, "player": ann.id, "seq": 5}
    page = await visitor(browser, "Ada")
    await open_room(page, practice=True, resume=position)
    table = Table(page)
    await table.wait_until_playable()
    taken_over = await table.board()
    await table.play(WINNING_LINE[5:8])
    await button(page, "Restart").click()
    await confirm(page, "Restart")
    await table.wait_for_seq(8 + 1 + 5)
    assert await table.board() == taken_over
