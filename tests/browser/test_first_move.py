"""The warning to a racer who has not moved, and what follows from it."""

import re
from datetime import UTC, datetime

from playwright.async_api import expect

from tests.browser.pages import button, heading, practise, standing, visitor
from tests.browser.table import Table
from tests.games import DECK


async def test_one_tap_keeps_a_run_open_and_an_ignored_warning_ends_it(server_at, browser, room):
    server = server_at("2031-01-01T12:00:00Z")
    solo = await visitor(browser, "Sol", on=server)
    await practise(solo)
    (host,) = await room("Host", on=server, deck=DECK)
    ada = await visitor(browser, "Ada", f"/r/{host.code}", on=server, phone=True)
    ben = await visitor(browser, "Ben", f"/r/{host.code}", on=server)
    await host.until(lambda: len(host.room.lobby.seats) == 3)
    await host.start()
    await host.phase("racing")
    await host.play("d")

    async def skip_to(second):
        moment = host.room.clock.starts_at / 1000 + second
        server.set_clock(datetime.fromtimestamp(moment, UTC).isoformat())
        # A page that comes back online asks the server for the time.
        for page in (solo, ada, ben):
            await page.evaluate("dispatchEvent(new Event('online'))")

    await Table(ada).wait_until_playable()
    await expect(button(ada, "I'm here")).to_have_count(0)
    await skip_to(40)
    await expect(ben.get_by_text("or you sit this round out")).to_be_visible()
    await expect(solo.get_by_role("timer")).to_have_text(re.compile(r"^0:[45]\d$"))
    await expect(button(solo, "I'm here")).to_have_count(0)
    await button(ada, "I'm here").tap()
    await expect(button(ada, "I'm here")).to_have_count(0)

    await skip_to(65)
    await host.play("d")
    await expect(heading(ben, "You didn't start")).to_be_visible()
    await expect(ben).to_have_title(re.compile("^Didn't start"))
    await expect(standing(ada, "Ben")).to_contain_text("Didn't start")
    await Table(ada).play(["d"], "touch tap")
