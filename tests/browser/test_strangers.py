"""Nobody blocks or strands anybody else."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.links import Link
from tests.browser.pages import (
    button,
    confirm,
    heading,
    open_room,
    seat,
    signed_in,
    unfold,
    visitor,
)
from tests.browser.table import Table
from tests.games import DECK


async def test_two_ready_strangers_start_a_countdown_that_the_idle_host_can_see(
    browser, guest, stack
):
    host = await visitor(browser, "Ada", phone=True)
    code = await open_room(host, public=True)
    for name in ("Bob", "Cat"):
        await (await stack.enter_async_context((await guest(name)).join(code))).ready()
    warning = re.compile(r"The round starts in \d+ s. You sit it out unless you are ready.")
    await expect(host.get_by_text(warning)).to_be_visible()
    await expect(button(host, "Deal me in")).to_be_in_viewport()
    await button(host, "I'm ready").dblclick()
    await Table(host).wait_until_playable()


async def test_home_leads_back_to_a_room_until_it_is_left(browser, room):
    [bob] = await room("Bob")
    page = await visitor(browser, "Ada", f"/r/{bob.code}", phone=True)
    await expect(seat(page, "Ada")).to_be_visible()
    await page.get_by_role("link", name="Canfield Race, home").click()
    await expect(page.get_by_role("region", name="Your rooms")).to_contain_text("With Bob.")
    await button(page, "Back to the room").click()
    async with page.expect_response("**/players/me/rooms") as answer:
        await button(page, "Leave").click()
    assert await (await answer.value).json() == {"rooms": []}


async def test_a_racing_host_can_mute_and_remove_from_the_menu(browser, guest, stack):
    host = await visitor(browser, "Ada", phone=True)
    code = await open_room(host, deck=DECK)
    eve = await stack.enter_async_context((await guest("Eve")).join(code))
    await button(host, "Start the race").click()
    await Table(host).wait_until_playable()
    await button(host, "Menu").click()
    await button(host, "Manage Eve").click()
    await host.get_by_label("Muted").check()
    await eve.until(lambda: eve.room.lobby.muted)
    await button(host, "Remove from the room for good").click()
    await button(host, "Remove").click()
    await expect(seat(host, "Eve")).to_have_count(0)


async def test_a_setting_that_is_refused_does_not_stay_selected(browser):
    host, link = await visitor(browser, "Ada"), Link()
    link.tamper = lambda frame, _: frame.replace('"time_limit":180', '"time_limit":1')
    await host.route_web_socket(re.compile("/ws/"), link.carry)
    await open_room(host)
    await unfold(host, "Settings")
    await button(host, "Change settings").click()
    await host.get_by_label("3:00").click()
    await expect(host.locator(".toast")).to_be_visible()
    await expect(host.get_by_label("8:00")).to_be_checked()
    await confirm(host, "Close")


@pytest.mark.parametrize("reloads", [False, True])
async def test_a_waiter_whose_race_left_without_them_is_matched_again(
    browser, start_server, guest, stack, reloads
):
    server = start_server()
    page, link = await signed_in(browser, await guest("Ada", server), on=server), Link()
    await page.clock.install()
    await page.route_web_socket(re.compile("/ws/"), link.carry)
    await page.goto("/")
    await page.get_by_role("button", name="Quick race").click()
    await expect(heading(page, "Looking for rivals")).to_be_visible()
    first = page.url

    link.up = False
    await page.clock.run_for(5000)
    for _ in range(2):
        other = await guest(on=server)
        code = (await other.request("POST", "/api/quick"))["code"]
        rival = await stack.enter_async_context(other.join(code))
    assert len((await rival.phase("racing")).standings) == 2
    link.up = True
    if reloads:
        await page.reload()
    await expect(page).not_to_have_url(first)
    await expect(heading(page, "Looking for rivals")).to_be_visible()


async def test_a_double_tap_presses_nothing_that_its_first_half_uncovered(browser):
    host = await visitor(browser, "Ada", phone=True)
    await open_room(host, bots=[{}, {}, {}])
    cross = button(host, "Remove Regular bot 1")
    await cross.scroll_into_view_if_needed()
    box = await cross.bounding_box()
    await host.mouse.click(box["x"] + 20, box["y"] + 20)
    await expect(cross).to_have_count(0)
    await host.mouse.down(click_count=2)
    await host.mouse.up(click_count=2)

    await unfold(host, "Chat")
    # A phone counts quick taps on neighbouring buttons as a double tap too, and both are meant.
    for clicks, emoji in enumerate("👏🔥", start=1):
        await button(host, emoji).hover()
        await host.mouse.down(click_count=clicks)
        await host.mouse.up(click_count=clicks)
    await expect(host.get_by_role("log").locator("p")).to_contain_text(["👏", "🔥"])
    await button(host, "Start the race").click()
    await Table(host).wait_until_playable()
    await expect(host.locator(".standings .tag", has_text="bot")).to_have_count(2)
