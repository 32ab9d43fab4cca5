"""What a player sees when the link or the server's storage fails."""

import asyncio
import json
import re

import pytest
from playwright.async_api import expect

from tests import timewarp
from tests.browser.links import Link
from tests.browser.pages import button, finish, heading, open_room, seat, stored_moves, visitor
from tests.browser.table import Table
from tests.games import DECK, DRAWS
from tests.sockets import until

NO_STORAGE = "The server can't reach its storage"
NOTE_ALL_TEXT = """window.texts = [];
  new MutationObserver(() => texts.push(document.body.textContent))
    .observe(document.body, { childList: true, characterData: true, subtree: true })"""


@pytest.mark.parametrize("locked_ms", [0, 4_600])
async def test_a_new_socket_is_tried_within_5_s_of_the_link_returning(browser, locked_ms):
    """On the page's own clock. At 0 the dead socket is not noticed yet; later, a retry hangs."""
    page, link, sockets = await visitor(browser, "Ada"), Link(), []
    await page.clock.install(time=0)
    await page.route_web_socket(re.compile("/ws/"), lambda ws: sockets.append(ws) or link.carry(ws))
    await open_room(page, deck=DECK, practice=True)
    await Table(page).wait_until_playable()
    await page.clock.pause_at(await page.evaluate("Date.now() / 1000 + 1"))
    link.up = False
    await page.clock.run_for(locked_ms)

    tried = len(sockets)
    await page.clock.run_for(5_000)
    await until(lambda: len(sockets) > tried)  # The page's clock stands still meanwhile.
    await expect(page.get_by_text("Reconnecting")).to_be_visible()
    link.up = True
    await page.clock.resume()
    await expect(page.get_by_text("Reconnecting")).to_have_count(0)


async def test_while_redis_is_down_everyone_is_told_and_then_carries_on(outside, on, browser):
    racer = await visitor(browser, "Ada", on=on, phone=True)
    code = await open_room(racer, deck=DECK, start=True)
    await Table(racer).play(DRAWS)
    friend, newcomer = await visitor(browser, "Bob", on=on), await browser("/", on=on)

    outside.kill()
    await expect(racer.get_by_text("Reconnecting… Moves count if you are back")).to_be_visible()
    await Table(racer).play(DRAWS)
    await friend.goto(f"/r/{code}")
    await expect(friend.get_by_text(NO_STORAGE)).to_be_visible()
    await button(newcomer, "Race your friends").click()
    await expect(newcomer.get_by_role("status").get_by_text(NO_STORAGE)).to_be_visible()

    await asyncio.to_thread(outside.start)
    await expect(racer.get_by_text("Reconnecting")).to_have_count(0)
    await finish(racer)
    await expect(heading(racer, "Game over")).to_be_visible()
    await expect(seat(friend, "Bob")).to_be_visible()
    assert await stored_moves(racer, code) == DRAWS * 2


async def test_an_idle_page_sends_its_run_again_when_the_log_goes_back(outside, on, browser):
    page = await visitor(browser, "Ada", on=on)
    code = await open_room(page, deck=DECK, practice=True)
    await Table(page).wait_until_playable()
    log = f"room:{{{code}}}:log"
    older = outside.client.dump(log)

    def moves_in_the_log():
        entries = (json.loads(fields["events"]) for _, fields in outside.client.xrange(log))
        return sum(len(event.get("moves", ())) for entry in entries for event in entry)

    await Table(page).play(DRAWS)
    await until(lambda: moves_in_the_log() == len(DRAWS))
    outside.client.restore(log, 0, older, replace=True)
    await until(lambda: moves_in_the_log() == len(DRAWS))
    await finish(page)
    await expect(heading(page, "Game over")).to_be_visible()
    assert await stored_moves(page, code) == DRAWS


async def test_a_racers_clock_runs_on_when_the_servers_is_set(server_at, tmp_path, browser):
    server, heard = server_at("2031-01-01T12:00Z"), []
    page = await visitor(browser, "Ada", on=server)
    page.on("websocket", lambda ws: ws.on("framereceived", lambda frame: heard.append(frame)))
    await open_room(page, deck=DECK, start=True)
    await Table(page).wait_until_playable()

    await page.evaluate(NOTE_ALL_TEXT)

    async def set_clock(ahead_s):
        heard.clear()
        timewarp.step(tmp_path / "dial", ahead_s)
        await until(lambda: any('"starts_at"' in frame for frame in heard))
        await Table(page).play(DRAWS)

    # The page pings whenever it comes online, so a pong may be the first word of this step.
    pinging = await page.evaluate("setInterval(() => dispatchEvent(new Event('online')), 100)")
    await set_clock(20 * 60)
    await page.evaluate("(timer) => clearInterval(timer)", pinging)
    await set_clock(0)
    await expect(page.get_by_text(re.compile(r"^7:\d\d$")).first).to_be_visible()
    assert "Last minute" not in await page.evaluate("texts.join()")
