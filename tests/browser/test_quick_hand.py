"""The table under a hurried hand: taps that overlap, slide and follow each other closely."""

from itertools import cycle

import pytest
from playwright.async_api import expect

from canfield_race.engine.moves import RESERVE
from tests.browser.pages import heading, practise, stored_moves, visitor
from tests.browser.table import Fingers
from tests.games import WINNABLE
from tests.web.boards import board_after, stacked

# After one draw, the waste's three cards can all go up, and so can the reserve's first two.
ALL_UP = stacked(reserve="6C 7C KS", columns="9S 9H 9C 9D", stock="5S 5H 5D")


@pytest.fixture
async def phone(browser):
    return await visitor(browser, "Ada", phone=True)


async def test_a_whole_winning_line_plays_at_five_taps_a_second(phone):
    game = next(game for game in WINNABLE if game["id"] == 36)
    deck, line = game["deck"], game["moves"]

    # A calm run finds where to tap, since a finger lands before the last one's move shows.
    calm, taps = await practise(phone, deck), []
    for move in line:
        await calm.attempt(move, "touch tap")
        taps.append(calm.taps)
        calm.taps = []
    await expect(heading(phone, "You won!")).to_be_visible()

    table = await practise(phone, deck)
    fingers, lingering = Fingers(table), None
    slides = cycle([(0, 0), (18, 0), (0, -18), (0, 0), (-13, -13)])
    styles = cycle([(0, True), (1, False), (0, True), (1, True), (2, False)])
    for move, points in zip(line, taps, strict=True):
        if move[0] == RESERVE:
            if lingering is not None:
                await fingers.lift(lingering)
                lingering = None
            await fingers.see_reserve()
        for x, y in points:
            (finger, lingers), (across, down) = next(styles), next(slides)
            await fingers.press(finger, (x, y))
            fingers.wait(0.04)
            if across or down:
                await fingers.move(finger, (x + across, y + down))
            if lingering is not None:
                await fingers.lift(lingering)
            fingers.wait(0.04)
            lingering = finger if lingers else None
            if not lingers:
                await fingers.lift(finger)
            fingers.wait(0.12)
    if lingering is not None:
        await fingers.lift(lingering)

    await expect(heading(phone, "You won!")).to_be_visible()
    assert await stored_moves(phone, phone.url.rpartition("/")[2]) == tuple(line)


async def test_each_finger_makes_its_own_move_in_the_order_of_pressing(phone):
    table = await practise(phone, ALL_UP)
    await table.play("d")
    seen, fingers, made = await table.survey(), Fingers(table), ["d"]
    waste, stock, undo = seen.grip("w"), seen.target("d"), await table.undo_button()

    async def expect_moves(moves):
        made.extend(moves.split())
        await table.wait_for_seq(len(made))
        assert await table.board() == board_after(made, ALL_UP)

    for order in ((0, 1), (1, 0)):
        for first, second, moves in ((waste, stock, "wf d"), (undo, undo, "u u")):
            await fingers.press(0, first)
            fingers.wait(0.09)
            await fingers.press(1, second)
            for finger in order:
                await fingers.lift(finger)
            await expect_moves(moves)

    # The stock waits for a drag, and the hand that holds the phone does nothing.
    await fingers.press(0, waste)
    await fingers.move(0, seen.target("2"))
    await fingers.tap(1, (1, seen.bottom - 1))
    await fingers.press(2, seen.felt_below("0"))
    await fingers.tap(1, stock)
    await fingers.move(0, seen.target("f"))
    await fingers.lift(0)
    await fingers.lift(2)
    await expect_moves("wf d")

    await fingers.press(0, seen.felt_below("0"))
    fingers.wait(2)
    await fingers.press(1, stock)
    await expect_moves("d")


async def test_only_a_double_click_and_an_unseen_reserve_card_are_ignored_and_both_show(phone):
    table = await practise(phone, ALL_UP)
    await table.play("d")
    seen = await table.survey()
    await table.tap(seen.grip("w"))
    await table.tap(seen.grip("w"), hurried=True)
    await expect(table.reason).to_have_text("A double click plays one card.")
    await table.tap((await table.survey()).grip("w"), touch=True, hurried=True)

    # The first card has been in view since the deal. The second tap is timed before it has gone.
    reserve, fingers = seen.grip("r"), Fingers(table)
    await fingers.tap(0, reserve)
    await table.surface.locator('[data-pile="r"][data-card="7C"]').wait_for()
    fingers.wait(0.1)
    await fingers.tap(0, reserve)
    await expect(table.reason).to_have_text("That card is still turning over.")
    assert await table.board() == board_after(["d", "wf", "wf", "rf"], ALL_UP)
