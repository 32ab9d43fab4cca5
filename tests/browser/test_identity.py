import json
import re

from playwright.async_api import expect

from canfield_race.wire.from_client import Say
from tests.browser.pages import (
    button,
    confirm,
    heading,
    lose_answer,
    open_room,
    seat,
    signed_in,
    unfold,
    visitor,
)
from tests.browser.table import Table
from tests.daily import play_daily
from tests.games import DECK
from tests.servers import admin

INSTAGRAM = "Mozilla/5.0 (Linux; Android 14; wv) Chrome/120.0 Mobile Safari/537.36 Instagram 312.0"


async def downloaded(page, link):
    async with page.expect_download() as download:
        await page.get_by_role("link", name=link).click()
    return (await (await download.value).path()).read_text()


async def test_a_recovery_key_restores_a_player_after_storage_is_cleared(server, browser, guest):
    ann = await guest("Ann")
    await play_daily(server, ann, 5)
    page = await signed_in(browser, ann, "/me")
    await button(page, "Make a recovery key").click()
    key = await downloaded(page, "Download")
    await expect(page.get_by_role("dialog")).to_contain_text(key)
    await confirm(page, "I have saved it")

    recovery = page.get_by_role("region", name="Recovery key")
    await lose_answer(page, "**/recovery-key/draft")
    await button(page, "Replace the key").click()
    await expect(recovery.get_by_role("alert")).to_contain_text("can't be reached")
    await button(page, "Replace the key").click()
    await button(page, "I have saved it").wait_for()
    await page.mouse.click(2, 2, delay=400)
    await page.mouse.click(2, 2)
    await confirm(page, "Close")
    await expect(recovery).to_contain_text("Your old key still works")

    await page.context.clear_cookies()
    await page.reload()
    await page.get_by_label("Link code or recovery key").fill(key[:-4])
    await button(page, "Sign in").click()
    await expect(page.get_by_role("alert")).to_contain_text("wrong, used or out of date")
    await page.get_by_label("Link code or recovery key").fill(key)
    await button(page, "Sign in").click()
    await expect(heading(page, "Ann")).to_be_visible()
    await expect(page.get_by_text("Day streak1")).to_be_visible()
    await unfold(page, "Past rounds")
    await expect(page.get_by_role("region", name="Past rounds")).to_contain_text("5 cards")
    await expect(page.get_by_role("region", name="Devices")).to_contain_text("Chrome on ")


async def test_a_seat_moves_from_a_chat_app_to_a_real_browser(browser):
    clipboard = ["clipboard-read", "clipboard-write"]
    chat = await visitor(browser, "Ann", phone=True, user_agent=INSTAGRAM, permissions=clipboard)
    await open_room(chat)
    await button(chat, "Move to your own browser").click()
    await expect(chat.get_by_role("timer")).to_have_text(re.compile(r"^(5:00|4:\d\d)$"))
    await button(chat, "Copy link").click()
    await expect(chat.get_by_text("Link copied")).to_be_visible()
    link = await chat.evaluate("navigator.clipboard.readText()")

    own = await visitor(browser, "Somebody", link)
    await expect(own.get_by_text("now plays as Somebody")).to_be_visible()
    assert own.url.endswith("/link")
    await button(own, "Replace and sign in").click()
    await expect(seat(own, "Ann")).to_contain_text("you")
    await expect(heading(chat, "You're playing somewhere else")).to_be_visible()
    await expect(button(own, "Move to your own browser")).to_have_count(0)
    await expect(button(own, "Continue on another device or browser")).to_be_visible()


async def test_the_link_dialog_says_who_signed_in_and_signing_out_still_warns(browser):
    page = await visitor(browser, "Ann", "/me")
    await button(page, "Link another device").click()
    code = await page.locator(".secret").inner_text()
    other = await browser(None)
    await other.request.post("/api/session", data={"secret": code, "device": "Tablet"})
    await expect(page.get_by_role("dialog")).to_contain_text("Tablet has signed in as you")
    await confirm(page, "Done")

    await expect(page.get_by_role("region", name="Devices")).to_contain_text("Tablet")
    await button(page.get_by_role("listitem").filter(has_text="This one"), "Sign out").click()
    await expect(page.get_by_role("dialog")).to_contain_text("could never sign in again")


async def test_a_browser_that_blocks_cookies_is_told_so(browser, room):
    [host] = await room("Host")
    page = await browser(None)

    async def drop_cookie(route):
        await route.fulfill(json={})

    await page.route("**/api/players", drop_cookie)
    await page.goto(f"/r/{host.code}")
    await expect(heading(page, "Cookies are needed to play")).to_be_visible()
    await page.unroute("**/api/players")
    await button(page, "Try again").click()
    await expect(seat(page, "Host")).to_be_visible()


async def test_a_refused_name_stays_in_its_dialog_with_the_reason(browser):
    page = await browser()
    await button(page, "Choose a name").click()
    field, dialog = page.get_by_role("textbox", name="Name"), page.get_by_role("dialog")
    for typed, reason in (("  ", "can't be empty"), ("x" * 25, "at most 24")):
        await field.fill(typed)
        await button(dialog, "Save").click()
        await expect(dialog.get_by_role("alert")).to_contain_text(reason)
        await expect(field).to_have_value(typed)
    await field.fill("🂡" * 24)
    await confirm(page, "Save")
    await expect(button(page, "🂡" * 24)).to_be_visible()


async def test_a_link_leads_only_to_our_own_pages(server, browser, guest):
    offer = await (await guest("Ann")).request("POST", "/api/players/me/link-code")
    page = await browser(f"/link#{offer['code']}&to=//localhost:{server.port}/rules")
    await button(page, "Sign in").click()
    await expect(page).to_have_url(f"{server.url}/me")


async def test_namesakes_are_told_apart_by_a_tag(browser, guest):
    ann, other, bob = await guest("Ann"), await guest("\uff41NN"), await guest("Bob")
    page = await signed_in(browser, ann)
    code = await open_room(page, deck=DECK)
    async with other.join(code) as namesake, bob.join(code):
        await expect(seat(page, f"#{ann.id[:4]}")).to_contain_text("you")
        await expect(seat(page, f"#{other.id[:4]}")).to_be_visible()
        await expect(seat(page, "Bob")).not_to_contain_text("#")
        await namesake.send(Say(text="hello"))
        await expect(page.get_by_role("log")).to_contain_text(f"#{other.id[:4]}")


async def test_the_home_page_tells_hosts_apart_and_isolates_their_names(
    browser, room, start_server
):
    server = start_server()
    hosts = [(await room("דנה", on=server, public=True))[0] for _ in range(2)]
    page = await browser(on=server)
    for host in hosts:
        await expect(page.get_by_text(f"\u2068דנה\u2069 #{host.id[:4]}'s room")).to_be_visible()


async def test_a_device_that_is_signed_out_is_told_so_in_its_room(browser, guest):
    ann = await guest("Ann")
    offer = await ann.request("POST", "/api/players/me/link-code")
    phone = await browser(f"/link#{offer['code']}", phone=True)
    await button(phone, "Sign in").click()
    await expect(heading(phone, "Ann")).to_be_visible()
    await open_room(phone, deck=DECK, practice=True)
    await Table(phone).wait_until_playable()

    laptop = await signed_in(browser, ann, "/me")
    await button(laptop.get_by_role("listitem").filter(has_text="Chrome on"), "Sign out").click()
    await expect(laptop.get_by_role("dialog")).to_contain_text("You have no recovery key")
    await lose_answer(laptop, "**/devices/*")
    await button(laptop.get_by_role("dialog"), "Sign out").click()
    await expect(laptop.get_by_role("dialog")).to_contain_text("can't be reached")
    await confirm(laptop, "Sign out")
    await expect(heading(phone, "You have been signed out")).to_be_visible()
    await phone.get_by_role("link", name="Sign in again").click()
    await expect(heading(phone, "Sign in here")).to_be_visible()


async def test_a_banned_player_is_told_so_at_once_and_on_later_visits(server, browser, guest):
    rude = await guest("Rude")
    page = await signed_in(browser, rude)
    await open_room(page)
    await expect(seat(page, "Rude")).to_be_visible()
    await admin(server, "ban", rude.id)
    await expect(heading(page, "You are banned")).to_be_visible()
    await page.goto("/daily")
    await expect(heading(page, "You are banned")).to_be_visible()


async def test_a_player_exports_their_data_and_deletes_themselves(browser):
    page = await visitor(browser, "Ann", "/me")
    await unfold(page, "Your data")
    assert json.loads(await downloaded(page, "Export"))["profile"]["player"]["name"] == "Ann"
    await button(page, "Delete me").click()
    await expect(page.get_by_role("dialog")).to_contain_text("Anonymous")
    await lose_answer(page, "**/api/players/me")
    await confirm(page, "Delete for good")
    await expect(heading(page, "You have been deleted")).to_be_visible()
    await page.get_by_role("link", name="Profile").click()
    await expect(heading(page, "Your profile starts with your first game")).to_be_visible()
