"""The README's pictures. It borrows the tests' fixtures, and runs only from scripts/pictures."""

from pathlib import Path

from playwright.async_api import expect

from tests.browser.pages import button, open_room, seat, visitor
from tests.browser.table import Table
from tests.games import DECK, WINNING_LINE

PICTURES = Path(__file__).parents[2] / "docs" / "pictures"


async def take_pictures(browser, guest, stack):
    laptop = await visitor(browser, "Swift Otter", viewport={"width": 1280, "height": 760})
    code = await open_room(laptop, deck=DECK, bots=[{"strength": "expert", "pace": "fast"}])
    phone = await visitor(browser, "Lucky Heron", f"/r/{code}", phone=True, device_scale_factor=2)
    rival = await stack.enter_async_context((await guest("Calm Badger")).join(code))
    await expect(seat(laptop, "Lucky Heron")).to_be_visible()
    await button(laptop, "Start the race").click()
    await rival.phase("racing")
    await rival.play(*WINNING_LINE[:55])
    await Table(phone).play(WINNING_LINE[:68], by="touch tap")
    await Table(laptop).play(WINNING_LINE[:84])
    spectator = await browser(f"/watch/{rival.room.watch_code}", viewport=laptop.viewport_size)
    await laptop.mouse.move(0, 0)
    for name, page in (("race", laptop), ("phone", phone), ("watch", spectator)):
        await page.wait_for_load_state("networkidle")
        await page.wait_for_timeout(3000)  # For the cards to land and the call-outs to fade.
        await page.screenshot(path=PICTURES / f"{name}.jpg", quality=85)
