"""Tabs share one cookie, so they follow each other, and a stale one acts for nobody."""

import asyncio

from playwright.async_api import expect

from tests.browser.pages import button, confirm, heading, open_room, seat, unfold, visitor

ME = "/api/players/me"


async def second_tab(page, path):
    tab = await page.context.new_page()
    await tab.goto(path)
    return tab


async def code_of(client):
    return (await client.request("POST", f"{ME}/link-code"))["code"]


async def test_a_tab_that_missed_a_sign_in_deletes_nobody_and_catches_up(browser, guest):
    real = await guest("Real")
    page = await visitor(browser, "Guest", "/me")
    await unfold(page, "Your data")
    export = await page.get_by_role("link", name="Export").get_attribute("href")
    # The profile's own polling would find the change too.
    await expect(page.get_by_text("This one, since")).to_be_visible()
    await page.route(f"**{ME}/devices", lambda route: route.abort())
    await page.request.post("/api/session", data={"secret": await code_of(real)})

    assert (await page.request.get(export)).status == 409
    await button(page, "Delete me").click()
    await confirm(page, "Delete for good")
    await expect(heading(page, "Real")).to_be_visible()
    assert (await real.request("GET", "/api/session"))["player"]["name"] == "Real"


async def test_tabs_follow_a_sign_in_a_rename_an_option_and_a_deletion(browser, guest):
    profile = await visitor(browser, "Guest", "/me")
    room = await second_tab(profile, "/")
    await open_room(room)
    await expect(seat(room, "Guest")).to_be_visible()

    active = await second_tab(profile, f"/link#{await code_of(await guest('Real'))}")
    await button(active, "Replace and sign in").click()
    await expect(heading(profile, "Real")).to_be_visible()
    await expect(room.get_by_text("This browser now plays as Real")).to_be_visible()
    await button(room, "Take a seat").click()
    await expect(seat(room, "Real")).to_contain_text("you")

    await button(active, "Change your name or emoji").click()
    await active.get_by_role("textbox", name="Name").fill("Renamed")
    await confirm(active, "Save")
    await expect(heading(profile, "Renamed")).to_be_visible()
    await expect(seat(room, "Renamed")).to_be_visible()

    await button(active, "Options").click()
    await active.get_by_role("dialog").get_by_text("Dark", exact=True).click()
    await expect(profile.locator("html")).to_have_attribute("data-theme", "dark")
    await confirm(active, "Close")

    await unfold(active, "Your data")
    await button(active, "Delete me").click()
    await confirm(active, "Delete for good")
    await expect(heading(profile, "You have been deleted")).to_be_visible()


async def test_a_page_that_back_restores_catches_up(browser, guest):
    page = await visitor(browser, "Guest", "/")
    await expect(button(page, "Guest")).to_be_visible()
    await page.request.post("/api/session", data={"secret": await code_of(await guest("Real"))})
    # Playwright turns the back/forward cache off, so this sends the event that a restore sends.
    restore = 'dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true }))'
    await page.evaluate(restore)
    await expect(button(page, "Real")).to_be_visible()
    await page.evaluate(f'localStorage.setItem("canfield.theme", "dark"); {restore}')
    await expect(page.locator("html")).to_have_attribute("data-theme", "dark")


async def test_two_tabs_that_make_a_guest_at_once_are_one_player(browser, room):
    hosts = [(await room("Host"))[0] for _ in range(2)]
    first = await browser(None)
    tabs, both = [first, await first.context.new_page()], asyncio.Barrier(2)

    async def together(route):
        await both.wait()
        await route.continue_()

    await first.context.route("**/api/players", together)
    await asyncio.gather(*(tab.goto(f"/r/{h.code}") for tab, h in zip(tabs, hosts, strict=True)))
    for host in hosts:
        await host.until(lambda host=host: len(host.room.lobby.seats) == 2)
        player = (await (await first.request.get("/api/session")).json())["player"]
        assert host.room.lobby.seats[1].player == player["id"]


async def test_a_name_for_a_new_guest_is_not_given_to_a_player_who_signed_in_since(browser, guest):
    real = await guest("Real")
    page = await browser(None)
    async with page.expect_response("**/api/session"):
        await page.goto("/")
    await button(page, "Choose a name").click()
    await page.get_by_role("textbox", name="Name").fill("Newcomer")
    await page.request.post("/api/session", data={"secret": await code_of(real)})
    await confirm(page, "Save")
    await expect(button(page, "Real")).to_be_visible()
    assert (await real.request("GET", "/api/session"))["player"]["name"] == "Real"
