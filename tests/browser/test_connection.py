"""No move is lost, whatever happens to the link."""

import asyncio
import json
import re

import pytest
from playwright.async_api import expect

from tests.browser.links import Link
from tests.browser.pages import button, finish, heading, open_room, stored_moves, visitor
from tests.browser.table import Table
from tests.games import DECK, DRAWS
from tests.sockets import until


@pytest.fixture
async def game(browser):
    page, link = await visitor(browser, "Ada"), Link()
    await page.route_web_socket(re.compile("/ws/"), link.carry)
    code = await open_room(page, deck=DECK, practice=True)
    await Table(page).wait_until_playable()
    return page, link, code


async def test_a_dead_socket_is_noticed_and_the_moves_and_finish_made_meanwhile_arrive(game):
    page, link, code = game
    link.up = False
    await Table(page).play(DRAWS)
    await expect(page.get_by_text("Reconnecting")).to_be_visible()
    await Table(page).play("u")
    await finish(page)
    link.up = True
    await expect(heading(page, "Game over")).to_be_visible()
    await expect(page.get_by_text("Reconnecting")).to_have_count(0)
    assert await stored_moves(page, code) == (*DRAWS, "u")


async def test_moves_that_never_reached_the_server_survive_a_reload(game):
    page, link, code = game
    link.up = False
    await Table(page).play(DRAWS)
    await page.reload()
    link.up = True
    await Table(page).wait_for_seq(len(DRAWS))
    await finish(page)
    await expect(heading(page, "Game over")).to_be_visible()
    assert await stored_moves(page, code) == DRAWS


@pytest.mark.parametrize("refusal", ["too_fast", None])
async def test_a_dropped_frame_is_sent_again(game, refusal):
    page, link, code = game
    dropped = []

    def drop_first_moves(frame, page_side):
        if dropped or json.loads(frame)["type"] != "moves":
            return frame
        dropped.append(frame)
        if refusal:
            page_side.send(json.dumps({"type": "refused", "code": refusal, "message": "Slow."}))
        return None

    link.tamper = drop_first_moves
    await Table(page).play("d")
    await until(lambda: dropped)
    await Table(page).play(DRAWS)  # With no refusal, the gap before these is what tells.
    await finish(page)
    await expect(heading(page, "Game over")).to_be_visible()
    assert await stored_moves(page, code) == ("d", *DRAWS)


async def test_a_race_goes_on_through_a_killed_server(browser, start_server):
    server = start_server()
    page = await visitor(browser, "Ada", on=server)
    code = await open_room(page, deck=DECK, start=True)
    await Table(page).play(DRAWS)
    server.kill()
    await expect(page.get_by_text("Reconnecting")).to_be_visible()
    await Table(page).play(DRAWS)
    server.start()
    await finish(page)
    await expect(heading(page, "Game over")).to_be_visible()
    assert await stored_moves(page, code) == DRAWS * 2


async def test_during_an_outage_the_page_asks_over_http_and_opens_no_more_sockets(
    browser, start_server
):
    """Each failed handshake would make the browser delay the next one for longer."""
    server, sockets, probes = start_server(), [], []
    page = await visitor(browser, "Ada", on=server)
    await open_room(page, deck=DECK, practice=True)
    await Table(page).wait_until_playable()
    page.on("websocket", lambda socket: sockets.append(socket))
    page.on("requestfailed", lambda request: probes.append(request.url.endswith("/healthz")))
    server.kill()
    await until(lambda: sum(probes) >= 4)
    assert len(sockets) == 1
    await asyncio.to_thread(server.start)
    await expect(page.get_by_text("Reconnecting")).to_have_count(0)


async def test_a_draw_is_sent_without_waiting_for_any_timer(game):
    page, link, _ = game
    sent = []
    link.tamper = lambda frame, _: sent.extend(json.loads(frame).get("moves", ())) or frame
    await page.clock.install()
    await page.clock.pause_at(await page.evaluate("Date.now() / 1000 + 1"))
    await Table(page).play("d")
    assert await until(lambda: sent) == ["d"]


async def test_a_second_tab_takes_the_seat_and_the_first_can_take_it_back(browser):
    first = await visitor(browser, "Ada")
    await open_room(first, deck=DECK, practice=True)
    await Table(first).wait_until_playable()
    second, frames = await first.context.new_page(), []
    second.on(
        "websocket", lambda ws: ws.on("framereceived", lambda f: frames.append(json.loads(f)))
    )
    await second.goto(first.url)
    await expect(heading(first, "You're playing somewhere else")).to_be_visible()
    await Table(second).wait_until_playable()
    await Table(second).play("d")
    await until(lambda: any(frame["type"] == "ack" for frame in frames))

    await button(first, "Play here").click()
    await expect(heading(second, "You're playing somewhere else")).to_be_visible()
    await Table(first).wait_for_seq(1)
