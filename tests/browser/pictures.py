"""The README's pictures. It borrows the tests' fixtures, and runs only from scripts/pictures."""

from datetime import UTC, datetime, timedelta
from pathlib import Path

from playwright.async_api import expect

from canfield_race.wire.from_client import Say
from tests.browser.pages import button, open_room, seat, visitor
from tests.browser.table import Table
from tests.games import DECK, line_to

PICTURES = Path(__file__).parents[2] / "docs" / "pictures"
START = datetime(2031, 1, 1, 20, tzinfo=UTC)
# The server's clock is turned on between stretches of play, so that it goes at a human pace.
STRETCHES, STRETCH = 16, timedelta(seconds=7)


def stretch_of(cards, n, over=STRETCHES):
    line = line_to(cards)
    return line[len(line) * n // over : len(line) * (n + 1) // over]


async def take_pictures(server_at, browser, guest, stack):
    server = server_at(START.isoformat())
    wide = {"on": server, "viewport": {"width": 1280, "height": 760}}
    laptop = await visitor(browser, "Swift Otter", **wide)
    code = await open_room(laptop, deck=DECK, bots=[{"strength": "regular", "pace": "slow"}])
    phone = await visitor(
        browser, "Lucky Heron", f"/r/{code}", on=server, phone=True, device_scale_factor=2
    )
    rival = await stack.enter_async_context((await guest("Calm Badger", on=server)).join(code))
    await expect(seat(laptop, "Lucky Heron")).to_be_visible()
    await rival.send(Say(text="Last place makes the tea"))
    await phone.get_by_label("Message").fill("Milk, no sugar, thanks")
    await button(phone, "Send").click()
    await button(laptop, "Start the race").click()
    await rival.phase("racing")
    for n in range(STRETCHES):
        server.set_clock((START + timedelta(seconds=10) + STRETCH * (n + 1)).isoformat())
        await rival.play(*stretch_of(24, n, over=15))
        await Table(phone).play(stretch_of(15, n, over=13), by="touch tap")
        await Table(laptop).play(stretch_of(21, n))
    spectator = await browser(f"/watch/{rival.room.watch_code}", **wide)
    await laptop.mouse.move(0, 0)
    for name, page in (("race", laptop), ("phone", phone), ("watch", spectator)):
        await page.reload(wait_until="networkidle")  # It reads the server's clock afresh.
        await expect(page.locator(".callout")).to_have_count(0)
        await page.screenshot(path=PICTURES / f"{name}.jpg", quality=85)
