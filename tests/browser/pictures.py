"""The README's pictures. It borrows the tests' fixtures, and runs only from scripts/pictures."""

from datetime import UTC, datetime, timedelta
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image
from playwright.async_api import expect

from canfield_race.wire.from_client import Configure, Say
from tests.browser.pages import button, open_room, seat, unfold, visitor
from tests.browser.table import Table
from tests.games import DECK, line_to

pytestmark = pytest.mark.timeout(600)

PICTURES = Path(__file__).parents[2] / "docs" / "pictures"
START = datetime(2031, 1, 1, 20, tzinfo=UTC)
WIDE = {"width": 1280, "height": 760}
FILM_SIZE, FRAME_MS = (896, 532), 550


def part_of(moves, n, parts):
    return moves[len(moves) * n // parts : len(moves) * (n + 1) // parts]


def between(fewer, more):
    """The moves that take the test deck from one count of cards to another."""
    return line_to(more)[len(line_to(fewer)) :]


def turn_clock(server, seconds):
    """Moves the server's clock on, so that the scores get times that people might take."""
    server.set_clock((START + timedelta(seconds=seconds)).isoformat())


async def settle(page):
    await page.reload(wait_until="networkidle")  # The page reads the server's clock afresh.
    await expect(page.locator(".callout")).to_have_count(0)


async def photograph(page, name):
    await settle(page)
    await page.screenshot(path=PICTURES / f"{name}.jpg", quality=80)


async def frame_of(page):
    await page.mouse.move(0, 0)
    picture = Image.open(BytesIO(await page.screenshot()))
    return picture.resize(FILM_SIZE, Image.Resampling.LANCZOS)


async def take_pictures_of_a_race(server_at, browser, guest, stack):
    server = server_at(START.isoformat())
    laptop = await visitor(browser, "Swift Otter", on=server, viewport=WIDE)
    bots = [{"strength": "regular", "pace": "slow"}]
    code = await open_room(laptop, deck=DECK, bots=bots, watch="live")
    phone = await visitor(
        browser, "Lucky Heron", f"/r/{code}", on=server, phone=True, device_scale_factor=2
    )
    rival = await stack.enter_async_context((await guest("Calm Badger", on=server)).join(code))
    await expect(seat(laptop, "Lucky Heron")).to_be_visible()
    await rival.send(Say(text="Last place makes the tea"))
    await unfold(phone, "Chat")
    await phone.get_by_label("Message").fill("Milk, no sugar, thanks")
    await button(phone, "Send").click()
    await button(laptop, "Start the race").click()
    await rival.phase("racing")
    laptops_table, phones_table = Table(laptop), Table(phone)
    for n in range(8):
        turn_clock(server, 20 + 11 * n)
        await rival.play(*part_of(line_to(18), n, 8))
        await phones_table.play(part_of(line_to(15), n, 8), by="touch tap")
        await laptops_table.play(part_of(line_to(14), n, 8))

    # The film has a frame for each move, while the laptop comes from behind to take the lead.
    await settle(laptop)
    moves, frames = between(14, 24), [await frame_of(laptop)]
    for n, move in enumerate(moves):
        if rivals_moves := part_of(between(18, 21), n, len(moves)):
            await rival.play(*rivals_moves)
        await laptops_table.play([move])
        frames.append(await frame_of(laptop))
    frames[0].save(
        PICTURES / "race.webp",
        save_all=True,
        append_images=frames[1:],
        duration=FRAME_MS,
        quality=65,
    )

    await photograph(phone, "phone")
    spectator = await browser(f"/watch/{rival.room.watch_code}", on=server, viewport=WIDE)
    await photograph(spectator, "watch")


async def take_pictures_of_a_game_night(server_at, browser, room):
    cards_by_round = {
        "Swift Otter": (21, 14),
        "Lucky Heron": (17, 26),
        "Calm Badger": (24, 19),
        "Bold Marten": (9, 22),
        "Merry Finch": (13, 11),
        "Quiet Lynx": (11, 16),
    }
    server = server_at(START.isoformat())
    racers = await room(*cards_by_round, on=server, rounds=5, name="Friday cards")
    host = racers[0]
    screen = await browser(f"/screen/{host.code}", on=server, viewport=WIDE)
    for n in range(2):
        await host.send(Configure(deck=DECK))
        await host.start()
        for racer in racers:
            await racer.phase("racing")
            await racer.play(*line_to(2)[:1])  # A run with no move would end as the clock turns.
        for place, (racer, cards) in enumerate(zip(racers, cards_by_round.values(), strict=True)):
            turn_clock(server, 300 * n + 110 + 9 * place)
            await racer.play(*line_to(cards[n])[1:])
        for racer in racers:
            await racer.finish()
        for racer in racers:
            await racer.phase("results")
    await photograph(screen, "game-night")
