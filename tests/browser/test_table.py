"""The card table in the real product, played as people play it."""

import json
import math
import re

import pytest
from playwright.async_api import expect

from canfield_race.engine.cards import RANKS, rank_name
from tests.browser.conftest import MOVING
from tests.browser.links import slow_down
from tests.browser.pages import button, confirm, practise, signed_in
from tests.browser.table import Table
from tests.games import DECK, WINNING_LINE
from tests.web.boards import board_after, long_column, stacked

NOTHING_FACE_DOWN = WINNING_LINE[:-19]
ALMOST_WON = WINNING_LINE[:-8]


@pytest.fixture
def practice(browser):
    """Opens a solo game. ``options`` are the preferences that are turned on."""

    async def start(deck=DECK, *, options=(), round_trip=None, **device):
        page = await browser(None, **device)
        for option in options:
            await page.add_init_script(f"localStorage.setItem('canfield.{option}', 'true')")
        if round_trip:
            await page.route_web_socket(re.compile("/ws/"), lambda ws: slow_down(ws, round_trip))
        await page.request.post("/api/players", data={})
        return await practise(page, deck)

    return start


async def test_a_whole_game_can_be_won_by_dragging(practice):
    table = await practice(phone=True)
    await table.play(WINNING_LINE[:-1], "touch drag")
    assert await table.board() == board_after(WINNING_LINE[:-1])
    await table.attempt(WINNING_LINE[-1], "touch drag")
    await expect(table.page.get_by_role("heading", name="You won!")).to_be_visible()


async def test_an_empty_foundation_shows_the_base_rank_for_all_13_bases(practice):
    page, drawings = (await practice()).page, set()
    for rank in RANKS:
        table = await practise(page, stacked(base=rank + "C"))
        empty = table.surface.get_by_role("button", name="Foundation of hearts")
        await expect(empty).to_have_accessible_name(re.compile(f"needs the {rank_name(rank)}$"))
        drawing = await empty.locator(".rank-shape").get_attribute("d")
        dealt = table.surface.locator(f'[data-card="{rank}C"] .rank-shape')
        await expect(dealt).to_have_attribute("d", drawing)
        drawings.add(drawing)
    assert len(drawings) == len(RANKS)


async def test_ten_quick_taps_on_the_stock_are_ten_draws_on_a_slow_link(practice):
    table = await practice(phone=True, round_trip=0.2, **MOVING)
    stock = (await table.survey()).target("d")
    for _ in range(10):
        await table.tap(stock, touch=True)
    assert await table.board() == board_after("d" * 10)
    disturbed = "[visualViewport.scale, scrollX, scrollY, getSelection().toString()]"
    assert await table.page.evaluate(disturbed) == [1, 0, 0, ""]


@pytest.mark.parametrize("options", [[], ["leftHanded"]])
async def test_finish_sits_away_from_the_stock_on_any_screen(practice, options):
    table = await practice(options=options)
    for width, height in ((360, 640), (844, 390), (768, 1024), (1440, 900)):
        await table.page.set_viewport_size({"width": width, "height": height})
        await table.page.reload()
        await table.wait_until_playable()
        seen, box = await table.survey(), await button(table.page, "Finish").bounding_box()
        middle = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        assert math.dist(seen.target("d"), middle) > 4 * seen.card_width


async def test_a_cancelled_drag_puts_the_card_back(practice):
    table = await practice(phone=True, **MOVING)
    before = await table.survey()
    await table.touch("touchStart", before.grip("3"))
    await table.touch("touchMove", before.target("f"))
    await expect(table.surface.locator('[data-light="f"]')).to_be_visible()
    await table.touch("touchCancel")
    await expect(table.surface.locator('[data-state="dragged"]')).to_have_count(0)
    after = await table.survey()
    assert (after.seq, after.grip("3")) == (0, before.grip("3"))


async def test_a_waiting_choice_is_not_dropped_by_a_tap_on_the_stock(practice):
    deck = stacked(reserve="KS", columns="6S 9H 9C 9D", stock="2C 3C 5H")
    table = await practice(deck, phone=True)
    await table.play("d")
    seen = await table.survey()
    await table.tap(seen.grip("w"), touch=True)
    await expect(table.reason).to_have_text("Choose a lit place for the 5 of hearts.")
    await table.tap(seen.target("d"), touch=True)
    await expect(table.reason).to_contain_text("The 5 of hearts is not played yet.")
    await table.tap(seen.grip("0"), touch=True)
    assert await table.board() == board_after(["d", "w0"], deck)
    await expect(table.reason).to_have_count(0)


async def test_an_illegal_move_shows_its_reason(practice):
    table = await practice()
    await table.attempt("01")
    await expect(table.reason).to_have_text("The 7 of clubs takes a red 6.")
    assert await table.board() == board_after([])


async def test_safe_cards_go_up_only_if_asked_never_from_the_waste_and_undo_holds(practice):
    deck = stacked(reserve="5H 5D KS", columns="6C 8C 9S 9H", stock="2C 3C 5S 2D 3D 6S")
    table = await practice(deck)
    await table.page.clock.install()
    await table.play("rf rf", "keys")
    await table.page.clock.run_for(2000)
    assert await table.board() == board_after(["rf", "rf"], deck)

    table = await practice(deck, options=["sendSafeCards"])
    await table.page.clock.install()
    start = "d wf rf rf"
    for moves, so_far in ((start, f"{start} 0f"), ("d", f"{start} 0f d"), ("u u", start)):
        await table.play(moves, "keys")
        await table.page.clock.run_for(2000)
        assert await table.board() == board_after(so_far.split(), deck)


async def test_gaps_fill_themselves_if_asked(practice):
    table = await practice(options=["fillGaps"])
    await table.attempt("3f")
    await table.wait_for_seq(2)
    assert (await table.board())["columns"] == board_after(["3f", "r3"])["columns"]


async def test_the_automatic_finish_is_offered_only_to_reach_52_and_is_sent_at_once(browser, guest):
    ada = await guest("Ada")
    codes = await ada.create_room(deck=DECK, practice=True)
    async with ada.join(codes.code) as seat:
        await seat.phase("racing")
        await seat.play(*NOTHING_FACE_DOWN)
    page, frames = await signed_in(browser, ada, **MOVING), []
    page.on(
        "websocket", lambda ws: ws.on("framesent", lambda text: frames.append(json.loads(text)))
    )
    await page.goto(f"/r/{codes.code}")
    table = Table(page)
    await table.wait_until_playable()
    board = await table.board()
    assert (board["reserve_count"], board["stock"]) == (0, [])
    offer = table.surface.get_by_role("button", name="Play out the win")
    await expect(offer).to_have_count(0)
    await table.play(ALMOST_WON[len(NOTHING_FACE_DOWN) :], "keys")

    # Input while it plays out is harmless.
    seen = await table.survey()
    await offer.click()
    await table.attempt("d", "tap", seen)
    await table.attempt("u", "keys", seen)

    await expect(page.get_by_role("heading", name="You won!")).to_be_visible()
    last = [frame for frame in frames if frame["type"] == "moves"][-1]
    assert last["seq"] <= len(ALMOST_WON)
    assert last["seq"] + len(last["moves"]) == len(WINNING_LINE)


async def test_the_base_pile_tops_and_results_of_moves_are_announced(practice):
    table = await practice()
    await expect(table.speech).to_contain_text("Base rank 5. Reserve: 13 cards, 6 of clubs on top.")
    await table.surface.get_by_role("button", name="Column 4: 6 of hearts").press("Enter")
    await expect(table.speech).to_contain_text("Holding the 6 of hearts. It can go to the found")
    await table.surface.get_by_role("button", name="Foundation of hearts").press("Enter")
    await expect(table.speech).to_contain_text(
        "6 of hearts up. 2 on the foundations. Column 4: empty"
    )
    await table.page.keyboard.press("Space")
    await expect(table.speech).to_contain_text("Waste: 5 of clubs")
    await table.page.keyboard.press("w")
    await table.page.keyboard.press("Escape")
    await expect(table.speech).to_have_text("Put the 5 of clubs back.")
    stuck = table.surface.get_by_role("button", name="Column 2")
    await stuck.press("Enter")
    await stuck.press("Enter")
    await expect(table.speech).to_have_text("Put the 7 of clubs back.")
    await expect(table.reason).to_have_count(0)
    await button(table.page, "Restart").click()
    await confirm(table.page, "Restart")
    await expect(table.speech).to_contain_text("Restarted. Base rank 5.")


async def test_a_column_of_30_cards_stays_on_a_phone_and_each_card_can_be_picked(practice):
    first, *rest = long_column(30).split()
    draws = [card for i in range(13, 28, 3) for card in reversed(rest[i : i + 3])]
    stock = " ".join([*draws, "2C", "3C", rest[28]])
    deck = stacked(" ".join(rest[:13]), columns=f"{first} 5D", stock=stock)
    table = await practice(deck, phone=True)
    await table.play("r0 " * 13 + "d w0 w0 w0 " * 5 + "d w0 1f", "keys")

    seen = await table.survey()
    assert seen.pile("0")[29]["y"] + seen.card_height <= 640
    for count in range(1, 31):
        await table.touch("touchStart", seen.grip("0", count))
        await table.touch("touchMove", seen.target("1"))
        await expect(table.surface.locator('[data-state="dragged"]')).to_have_count(count)
        await table.touch("touchCancel")
    assert await table.page.evaluate("document.documentElement.scrollHeight") <= 640
