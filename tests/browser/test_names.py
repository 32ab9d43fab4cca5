"""A guest is asked their name once, before they first join something of somebody else's."""

from playwright.async_api import expect

from canfield_race.wire.from_client import Configure
from tests.browser.pages import button, heading, seat
from tests.browser.table import Table


async def take_a_seat_as(page, name):
    await page.get_by_label("Your name", exact=True).fill(name)
    await button(page, "Take a seat").click()
    await expect(seat(page, name)).to_be_visible()


async def test_a_guest_is_asked_after_a_wrong_code_and_a_locked_room(browser, room):
    [ann] = await room("Ann", locked=True)
    page = await browser("/r/BBB-BBB-BBB", skip_name=False)
    await expect(heading(page, "There is no such room")).to_be_visible()
    await page.get_by_label("Room code or link").fill(ann.code)
    await button(page, "Join").click()
    await expect(heading(page, "This room is locked")).to_be_visible()
    await ann.send(Configure(locked=False))
    await ann.until(lambda: not ann.room.lobby.settings.locked)
    await button(page, "Try again").click()
    await take_a_seat_as(page, "Ben")


async def test_a_spectator_is_asked_before_they_take_a_seat(browser, room):
    [ann] = await room("Ann", public=True)
    page = await browser(f"/watch/{ann.room.watch_code}", skip_name=False)
    await button(page, "Take a seat").click()
    await take_a_seat_as(page, "Ben")


async def test_a_guest_is_not_asked_in_their_own_race_and_only_once_elsewhere(browser, room):
    [ann], [bob] = await room("Ann"), await room("Bob")
    page = await browser(skip_name=False)
    await page.get_by_role("button", name="Race bots").click()
    await Table(page).wait_until_playable()
    await page.reload()
    await Table(page).wait_until_playable()

    await page.goto(f"/r/{ann.code}")
    await button(page, "Skip").click()
    await expect(seat(page, "Ann")).to_be_visible()
    await page.goto(f"/r/{bob.code}")
    await expect(seat(page, "Bob")).to_be_visible()
