import json
import re
from itertools import accumulate

import pytest
from playwright.async_api import expect

from canfield_race.engine.game import Game
from tests.browser.conftest import MOVING
from tests.browser.pages import button, heading, standing, unfold
from tests.browser.table import Table, board_of
from tests.games import DECK, WINNING_LINE
from tests.servers import command
from tests.web.boards import as_json, board_after

# No line wins once the Ace of clubs is on the 2 of hearts.
LOSING_LINE = (*WINNING_LINE[:71], "w2", "d")
CLIPBOARD = ["clipboard-read", "clipboard-write"]


@pytest.fixture
def played(race):
    """Plays each name's moves in one round, and gives its record."""

    async def play(runs, **options):
        seats = await race(*runs, **options)
        for seat, moves in zip(seats, runs.values(), strict=True):
            await seat.play(*moves)
            await seat.finish()
        await seats[0].phase("results")
        return await seats[0].client.record(seats[0].code, 1)

    return play


async def test_a_replay_scrubbed_to_its_end_matches_the_result(browser, played):
    runs = {"Ada": (*WINNING_LINE[:8], "u", "s", "d"), "Ben": WINNING_LINE}
    record = await played(runs, deck=DECK, second_chances=True, bots=[{"pace": "fast"}])
    page = await browser(f"/replay/{record.id}")
    await expect(standing(page, "Ben")).to_contain_text("1 of 52 cards")

    slider = page.get_by_role("slider", name="Playhead")
    box = await slider.bounding_box()
    middle = box["y"] + box["height"] / 2
    await Table(page).drag((box["x"] + 8, middle), (box["x"] + box["width"] + 20, middle))
    for run in record.runs:
        await board_of(page, run.player).wait_for_seq(len(run.moves))
        game, _ = Game.deal(DECK, record.rules).replay(run.moves)
        assert await board_of(page, run.player).board() == as_json(game.board)
    places = {place.name.replace(" bot", ""): place for place in record.standings}
    await expect(
        page.get_by_role("list", name="Standings").get_by_role("listitem")
    ).to_contain_text([f"{place.rank}{name}" for name, place in places.items()])
    for name, place in places.items():
        minutes, ms = divmod(place.time_ms, 60_000)
        await expect(standing(page, name)).to_contain_text(f"{place.cards} of 52 cards")
        await expect(standing(page, name)).to_contain_text(f"{minutes}:{ms / 1000:04.1f}")

    await page.keyboard.press("Home")
    await expect(standing(page, "Ben")).to_contain_text("1 of 52 cards")
    await page.get_by_role("img", name="Cards over time").click()
    await expect(standing(page, "Ben")).to_contain_text("52 of 52 cards")


async def test_a_replay_steps_by_keyboard_and_its_link_keeps_the_moment(browser, played):
    record = await played({"Ada": WINNING_LINE[:9]}, deck=DECK, practice=True)
    page = await browser(f"/replay/{record.id}", permissions=CLIPBOARD, **MOVING)
    await Table(page).wait_for_seq(9)
    for key in ("Home", *["ArrowRight"] * 5, "ArrowLeft", "+"):
        await page.keyboard.press(key)
    await Table(page).wait_for_seq(4)
    await expect(page.get_by_label("Speed")).to_have_value("2")

    await button(page, "Copy link to here").click()
    await expect(page.get_by_text("Link copied")).to_be_visible()
    await page.goto(await page.evaluate("navigator.clipboard.readText()"))
    await Table(page).wait_for_seq(4)
    assert await Table(page).board() == board_after(WINNING_LINE[:4])
    await page.keyboard.press("Space")
    await Table(page).wait_for_seq(9)


async def test_two_runs_side_by_side_jump_to_where_they_first_differed(browser, played):
    record = await played({"Ada": WINNING_LINE[:80], "Ben": LOSING_LINE}, deck=DECK)
    page = await browser(f"/replay/{record.id}", phone=True)
    await button(page, "Side by side").tap()
    await button(page, "First difference").tap()
    await expect(page.get_by_text("Move 72, the first to differ")).to_be_visible()
    await expect(page.locator(".comparison")).to_contain_text("Ben moved A♣\ufe0e onto 2♥")
    for seq in (71, 72):
        for run in record.runs:
            await board_of(page, run.player).wait_for_seq(seq)
            assert await board_of(page, run.player).board() == board_after(run.moves[:seq])
        await button(page, "Next move").tap()


async def test_a_link_keeps_two_runs_in_step_and_neither_ends_early(browser, played):
    # Ada has made all her moves before Ben makes his first.
    runs = {"Ada": WINNING_LINE[:20], "Ben": ("d",) * 20}
    record = await played(runs, deck=DECK)
    page = await browser(f"/replay/{record.id}", permissions=CLIPBOARD, **MOVING)
    await button(page, "Side by side").click()
    for steps, moves in ((["First difference"], 0), (["Next move"] * 12, 12)):
        for step in steps:
            await button(page, step).click()
        await button(page, "Copy link to here").click()
        await expect(page.get_by_text("Link copied")).to_be_visible()
        await page.goto(await page.evaluate("navigator.clipboard.readText()"))
        await expect(page.locator(".comparison")).to_contain_text(f"Move {moves + 1}")
        for run in record.runs:
            await board_of(page, run.player).wait_for_seq(moves)
        await expect(page.locator(".tile-state")).to_have_count(0)
    cards = Game.deal(DECK).replay(WINNING_LINE[:12])[0].best
    await expect(standing(page, "Ada")).to_contain_text(f"{cards} of 52 cards")


async def test_a_graded_deals_record_verifies_and_its_winning_line_plays_to_52(browser, played):
    record = await played({"Ada": ["d"]}, grade="easy", practice=True)
    page = await browser(f"/replay/{record.id}", **MOVING)
    await unfold(page, "The deal")
    for fact in (record.seed, record.deck_hash, "Easy", "Fresh deal"):
        await expect(page.get_by_text(fact, exact=True)).to_be_visible()

    async with page.expect_download() as download:
        await page.get_by_role("link", name="Download JSON").click()
    file = await (await download.value).path()
    assert json.loads(file.read_text())["id"] == record.id
    assert (await command("verify", file, f"--hash={record.deck_hash}")).returncode == 0

    await page.get_by_role("link", name="Watch a winning line").click()
    await expect(heading(page, "A winning line")).to_be_visible()
    await page.get_by_label("Speed").select_option("16")
    await expect(page.get_by_text("All 52 cards are home")).to_be_visible(timeout=60_000)
    await Table(page).wait_for_seq(len(record.proof))
    assert sum((await Table(page).board())["foundations"].values()) == 52


async def test_a_review_finds_the_last_win_and_practice_resumes_there(browser, played):
    record = await played({"Ada": LOSING_LINE}, deck=DECK, practice=True)
    page = await browser(f"/replay/{record.id}")
    await page.get_by_role("link", name="Review").click()
    await expect(heading(page, "A win was still there after move 71 of 73")).to_be_visible()
    assert await Table(page).board() == board_after(LOSING_LINE[:71])
    await expect(page.locator(".why")).to_contain_text("That covered the 2♥")
    await button(page, "Show me").click()
    await expect(page.locator("figcaption")).to_contain_text(re.compile("move A♠.? onto 2♥"))
    for card in ("AC", "2H", "AS"):
        await expect(page.locator(f'[data-card="{card}"]')).to_have_attribute("data-state", "lit")
    await page.keyboard.press("End")
    await expect(page.get_by_text("All 52 cards are home")).to_be_visible()

    await unfold(page, "Where the time went")
    second_pass = page.locator(".time-passes a").nth(1)
    await second_pass.click()
    await expect(page.get_by_role("heading", name="Review")).to_have_count(0)
    games = accumulate(LOSING_LINE, Game.play, initial=Game.deal(DECK))
    turned_over = next(game for game in games if not game.board.stock).play("d")
    await Table(page).wait_for_seq(turned_over.seq)
    await page.go_back()
    await expect(second_pass).to_be_visible()

    await button(page, "Try again from here").click()
    await page.wait_for_url("**/r/*")
    await Table(page).wait_until_playable()
    assert await Table(page).board() == board_after(LOSING_LINE[:71])
    await Table(page).play(WINNING_LINE[71:73], "keys")


async def test_a_busy_solver_is_named_and_asked_again(browser, played):
    record = await played({"Ada": WINNING_LINE[:100]}, deck=DECK, practice=True)
    page = await browser(None)
    busy = {"code": "busy", "message": "The solver is busy."}
    await page.route("**/reviews/*", lambda route: route.fulfill(status=503, json=busy))
    await page.goto(f"/replay/{record.id}?review={record.runs[0].player}")
    await expect(page.get_by_text("The solver is busy")).to_be_visible()
    await page.unroute("**/reviews/*")
    await expect(heading(page, "The run stopped while it could still be won")).to_be_visible()


async def test_a_dailys_replay_is_for_its_player_until_the_deal_opens(browser, guest):
    ada = await guest("Ada")
    async with ada.join((await ada.request("POST", "/api/daily/attempt"))["code"]) as seat:
        await seat.start()
        await seat.phase("racing")
        await seat.play("d", "d")
        await seat.finish()
        path = f"/replay/{(await seat.phase('results')).record}"

    page = await browser(
        path, extra_http_headers={"Authorization": f"Bearer {ada.token}"}, **MOVING
    )
    await Table(page).wait_for_seq(2)
    assert await Table(page).board() == seat.board.model_dump(mode="json")
    await unfold(page, "The deal")
    await expect(page.get_by_text("Still secret")).to_be_visible()
    await expect(page.get_by_role("link", name="Download JSON")).to_have_count(0)

    stranger = await browser(path)
    await expect(heading(stranger, "This replay is still sealed")).to_be_visible()
