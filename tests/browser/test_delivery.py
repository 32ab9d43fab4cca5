"""What a page says is kept arrives, once, or the page says that it didn't."""

import re

import pytest
from playwright.async_api import expect

from canfield_race.wire.from_client import Mute
from tests.browser.links import Link
from tests.browser.pages import button, confirm, heading, seat, signed_in, standing
from tests.browser.table import Table
from tests.games import DECK, WINNING_LINE

ONLINE, OFFLINE = WINNING_LINE[:5], WINNING_LINE[5:17]


@pytest.fixture
async def friends(browser, room, guest):
    """Ada's page, behind a link that can be cut, in the lobby of Bob's room."""
    [bob], ada, link = await room("Bob", deck=DECK), await guest("Ada"), Link()
    page = await signed_in(browser, ada)
    await page.context.route_web_socket(re.compile("/ws/"), link.carry)
    await page.goto(f"/r/{bob.code}")
    await expect(seat(page, "Ada")).to_be_visible()
    page.player = ada.id
    return page, link, bob


@pytest.fixture
async def cut_off(friends):
    """Ada has played five moves, and then twelve that have not arrived."""
    page, link, bob = friends
    await bob.start()
    await Table(page).play(ONLINE, "keys")
    await expect(standing(page, "Ada")).to_contain_text("5 of 52 cards")
    link.up = False
    await Table(page).play(OFFLINE, "keys")
    return friends


def place(rival, page):
    return next(place for place in rival.room.standings if place.player == page.player)


def all_arrived(bob, page):
    return place(bob, page).cards == 11


@pytest.mark.parametrize("waiting", [True, False], ids=["waiting", "from home"])
async def test_leaving_with_a_cut_link_says_so_and_then_sends_the_moves_and_the_leave(
    cut_off, waiting
):
    page, link, bob = cut_off
    await button(page, "Menu").click()
    await button(page, "Leave").click()
    await button(page.get_by_role("dialog"), "Leave").click()
    await expect(page.get_by_text(re.compile("last 12 moves.*only 5 cards"))).to_be_visible()
    if not waiting:
        await button(page, "Go home").click()
    link.up = True
    await bob.until(lambda: place(bob, page).state == "finished")
    assert all_arrived(bob, page)
    await expect(heading(page, "Solitaire, but")).to_be_visible()


async def test_moves_outlast_the_tab(cut_off):
    page, link, bob = cut_off
    await expect(page.get_by_text(re.compile(r"if you are back within 2:\d\d"))).to_be_visible()
    await page.close()
    link.up = True
    await (await page.context.new_page()).goto(f"/r/{bob.code}")
    await bob.until(lambda: all_arrived(bob, page))


async def test_a_line_is_sent_once_whether_it_or_its_answer_was_lost(friends):
    page, link, bob = friends

    link.cut_after = "first"
    for text in ("first", "second"):
        await page.get_by_label("Message").fill(text)
        await button(page, "Send").click()
    await bob.until(lambda: bob.room.chat)
    await expect(page.get_by_role("log").get_by_text("sending")).to_have_count(2)
    link.up = True
    await expect(page.get_by_role("log").get_by_text("sending")).to_have_count(0)
    await expect(page.get_by_role("log").locator("p")).to_have_text(["Ada first", "Ada second"])


async def test_a_command_from_an_earlier_round_is_shown_as_failed(friends):
    page, link, bob = friends
    link.up = False
    await page.get_by_label("Message").fill("good luck")
    await button(page, "Send").click()
    await bob.start()
    await bob.phase("racing")
    link.up = True
    await expect(page.get_by_text("A new round began before that reached")).to_be_visible()
    await expect(page.get_by_label("Message")).to_have_value("good luck")
    assert bob.room.chat == ()


async def test_typed_text_outlasts_a_refusal_a_change_of_phase_and_a_reload(friends):
    page, _, bob = friends
    field = page.get_by_label("Message")
    await bob.send(Mute(player=page.player))
    await expect(seat(page, "Ada")).to_contain_text("muted")
    await field.fill("let me")
    await field.press("Enter")
    await expect(page.get_by_text("The host has muted you.")).to_be_visible()
    await expect(field).to_have_value("let me")

    await bob.start()
    await Table(page).wait_until_playable()
    await button(page, "Finish").click()
    await confirm(page, "Finish")
    await expect(page.get_by_text("Racers see your lines once they finish.")).to_be_visible()
    await field.press("End")
    await bob.finish()
    await expect(heading(page, "Nobody wins")).to_be_visible()
    await page.keyboard.type(" talk")
    await page.reload()
    await expect(field).to_have_value("let me talk")


async def test_the_table_takes_no_move_after_the_clock_has_run_out_offline(friends):
    page, link, bob = friends
    await page.clock.install()
    await page.reload()
    await expect(seat(page, "Ada")).to_be_visible()
    await bob.start()
    await Table(page).wait_until_playable()
    link.up = False
    await page.clock.fast_forward("08:01")
    await expect(page.get_by_text("Time is up.")).to_be_visible()
    await page.keyboard.press("d")
    assert (await Table(page).survey()).seq == 0
