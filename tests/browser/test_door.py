"""A private server in the browser, and keeping a player when the server's address changes."""

import pytest
from playwright.async_api import expect

from canfield_client import Client
from tests.browser.conftest import LAN
from tests.browser.pages import button, confirm, finish, heading, seat, signed_in, unfold
from tests.browser.table import Table
from tests.games import DECK
from tests.servers import PASSPHRASE, SITE_NAME


@pytest.fixture
async def ann(private, stack):
    client = await stack.enter_async_context(Client(private.url))
    await client.become_guest("Ann", passphrase=PASSPHRASE)
    return client


async def test_a_stranger_is_stopped_at_the_door_and_a_friend_is_let_in(
    browser, private, ann, stack
):
    codes = await ann.create_room(public=True)
    await stack.enter_async_context(ann.join(codes.code))
    stranger = await browser("/daily", on=private, phone=True)
    await expect(heading(stranger, f"Welcome to {SITE_NAME}")).to_be_visible()
    await expect(stranger).to_have_title(SITE_NAME)
    await stranger.get_by_label("Passphrase").fill("let me in")
    await button(stranger, "Come in").click()
    await expect(stranger.get_by_role("alert")).to_have_text("That is not the passphrase.")
    await stranger.get_by_label("Room code or link").fill("bbb bbb bbb")
    await button(stranger, "Join").click()
    await expect(stranger.get_by_role("alert")).to_contain_text("This invitation is wrong")
    assert await stranger.context.cookies() == []

    friend = await browser(f"/r/{codes.code}", on=private)
    await expect(seat(friend, "Ann")).to_be_visible()
    await expect(friend.get_by_role("banner")).to_contain_text(SITE_NAME)

    group = await ann.request("POST", "/api/groups", name="Club")
    await stranger.goto(f"/join/{group['invitation']}")
    await stranger.get_by_label("Your name").fill("Cousin")
    await button(stranger, "Join the group").click()
    await expect(button(stranger, "Race now")).to_be_visible()
    await expect(stranger.get_by_role("region", name="Public rooms")).to_be_visible()
    await expect(button(stranger, "Quick race")).to_have_count(0)


async def test_a_players_own_code_signs_them_in_wherever_it_is_typed_at_the_door(
    browser, private, ann
):
    page = await browser(None, on=private, phone=True)
    for field, form in (
        ("Room code or link", "{code}"),
        ("Room code or link", "{key}"),
        ("Passphrase", private.url + "/link#{code}&to=/me"),
    ):
        secrets = await ann.request("POST", "/api/players/me/link-code")
        secrets |= await ann.request("POST", "/api/players/me/recovery-key")
        await page.context.clear_cookies()
        await page.goto("/")
        await page.get_by_label(field).fill(form.format(**secrets).lower())
        await page.keyboard.press("Enter")
        await button(page, "Sign in").click()
        await expect(heading(page, "Ann")).to_be_visible()


async def test_a_locked_room_offers_a_stranger_to_watch(browser, private, ann):
    codes = await ann.create_room(locked=True)
    page = await browser(f"/r/{codes.code}", on=private, phone=True)
    await page.get_by_role("link", name="Watch the race").click()
    await unfold(page, "Chat")
    await expect(page.get_by_label("Message")).to_be_visible()
    await expect(page).to_have_url(f"/watch/{codes.watch_code}")
    assert await page.context.cookies() == []


async def test_a_spectator_needs_the_passphrase_to_chat(browser, private, ann):
    codes = await ann.create_room()
    page = await browser(f"/watch/{codes.watch_code}", on=private)
    await page.get_by_label("Message").fill("Go, Ann!")
    await button(page, "Send").click()
    await page.get_by_role("dialog").get_by_label("Close").click()
    await expect(page.get_by_label("Message")).to_have_value("Go, Ann!")
    assert await page.context.cookies() == []

    await button(page, "Send").click()
    await page.get_by_label("Passphrase").fill(f" {PASSPHRASE.upper()} ")
    await confirm(page, "Come in")
    await expect(page.locator(".chat-text")).to_have_text("Go, Ann!")


async def test_a_key_is_offered_once_and_brings_its_player_to_a_new_address(browser, private, ann):
    codes = await ann.create_room(deck=DECK, start=True)
    page = await signed_in(browser, ann, f"/r/{codes.code}", on=private)
    await Table(page).wait_until_playable()
    await finish(page)
    offer = page.get_by_role("complementary", name="Keep your results")
    await offer.scroll_into_view_if_needed()
    await page.wait_for_function("() => localStorage['canfield.keyOffered']")
    await page.reload(wait_until="networkidle")
    await expect(button(page, "Beat my run")).to_be_visible()
    await expect(offer).to_have_count(0)

    await page.evaluate("localStorage.clear()")
    await page.reload()
    await button(page, "Make a recovery key").click()
    key = await page.locator(".recovery-key").inner_text()
    await confirm(page, "I have saved it")
    await expect(offer).to_have_count(0)

    # The cookie stays behind, so the invitation makes a new guest.
    code = (await ann.create_room()).code
    await page.goto(f"http://{LAN}:{private.port}/r/{code}")
    await expect(seat(page, "")).to_have_count(2)  # The page before the lobby has that button too.
    await button(page, "Played here before?").click()
    await page.get_by_label("Link code or recovery key").fill(key)
    await button(page, "Replace and sign in").click()
    await expect(seat(page, "Ann")).to_contain_text("you")
    await expect(seat(page, "")).to_have_count(1)
    await expect(button(page, "Played here before?")).to_have_count(0)


async def test_a_short_site_name_shows_in_the_header(browser, private):
    page = await browser("/rules", on=private)
    name = page.get_by_role("banner").locator("bdi")
    await name.evaluate("name => name.textContent = 'Acme'")
    await expect(name).to_be_in_viewport(ratio=0.9)
