"""A private server in the browser, and keeping a player when the server's address changes."""

import pytest
from playwright.async_api import expect

from canfield_client import Client
from tests.browser.pages import button, confirm, heading, seat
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
    await expect(stranger).to_have_url(f"/groups/{group['id']}")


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
