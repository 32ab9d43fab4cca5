"""The admin's jobs, done on a phone."""

import re

import pytest
from playwright.async_api import expect

from canfield_race.storage import random_id
from tests.admins import make_admin
from tests.browser.pages import button, confirm, entry, heading, signed_in, standing
from tests.daily import FRIDAY, WEDNESDAY, form_group, play_daily
from tests.jobs import jobs_done
from tests.servers import PASSPHRASE
from tests.sockets import eventually


@pytest.fixture
async def phone(server, browser, guest):
    """An admin's phone, at the admin's page."""
    mum = await guest("Mum")
    await make_admin(server, mum.id)
    return await signed_in(browser, mum, "/admin", phone=True)


async def follow(page, name):
    await page.get_by_role("main").get_by_role("link", name=name).first.click()


def job(page, name):
    return page.get_by_role("button", name=re.compile(f"^{name}"))


async def test_the_first_admin_comes_by_the_link_and_others_see_nothing(start_server, browser):
    server = start_server(passphrase=PASSPHRASE)
    [link] = re.findall(r"/first-admin#\w+", server.greeting)
    page, late = [await browser(link, on=server, phone=True) for _ in range(2)]
    await page.get_by_label("Your name").fill("Mum")
    await button(page, "Become the admin").click()
    await expect(heading(page, "Admin")).to_be_visible()
    await page.goto("/me")
    await follow(page, "Look after the server")
    await follow(page, "What admins did")
    await expect(page.get_by_text(re.compile(r"Mum #\w{4} became the first admin"))).to_be_visible()

    await button(late, "Become the admin").click()
    await expect(late.get_by_role("alert")).to_contain_text("used or out of date")
    await late.request.post("/api/players", data={"passphrase": PASSPHRASE})
    fetched = []
    late.on("request", lambda request: fetched.append(request.url))
    await late.goto("/admin/players")
    await expect(heading(late, "There is no such page")).to_be_visible()
    await late.goto("/me")
    await expect(heading(late, "Devices")).to_be_visible()
    await expect(late.locator("a[href^='/admin']")).to_have_count(0)
    assert [url for url in fetched if "admin" in url.lower()] == [f"{server.url}/admin/players"]


async def test_the_jobs_for_a_player_and_a_group(phone, server, browser, guest):
    surname = f"Q{random_id()[:6]}"
    zoe, bob = await guest(f"Zoë {surname}"), await guest("Bob")
    group = await form_group(bob, zoe, name=f"{surname} cousins")
    await play_daily(server, zoe, 1)
    await jobs_done(server.redis_url)

    await follow(phone, "Players")
    await phone.get_by_role("searchbox").fill(f"{surname.lower()} zoe")
    await expect(phone.get_by_role("listitem")).to_have_count(1)
    await follow(phone, "Zoë")
    await expect(heading(phone, "Zoë")).to_be_visible()
    await phone.go_back()
    await phone.reload()
    await expect(phone.get_by_role("searchbox")).to_have_value(f"{surname.lower()} zoe")
    await follow(phone, "Zoë")

    await job(phone, "Sign-in link").click()
    await button(phone, "Make the link").click()
    await expect(phone.get_by_role("img", name="QR code")).to_be_visible()
    new_phone = await browser(f"/link#{await phone.locator('.secret').inner_text()}", phone=True)
    await button(new_phone, "Sign in").click()
    await expect(heading(new_phone, "Zoë")).to_be_visible()
    await confirm(phone, "Close")

    await job(phone, "Rename").click()
    await phone.get_by_role("textbox").fill("Polite")
    await confirm(phone, "Save")
    await expect(job(phone, "Rename")).to_contain_text("They can't change this name")
    await button(new_phone, "Change your name or emoji").click()
    await button(new_phone, "Save").click()
    await expect(new_phone.get_by_role("dialog")).to_contain_text("chose your name")

    await follow(phone, "Strike a result")
    await button(phone, "Strike").click()
    await confirm(phone, "Strike")
    await expect(button(phone, "Count it again")).to_be_visible()
    await follow(phone, "Polite")

    await follow(phone, "cousins")
    await button(phone, "Make owner").click()
    await confirm(phone, "Make owner")
    assert (await bob.request("GET", f"/api/groups/{group['id']}"))["owner"] == zoe.id
    await follow(phone, "Groups")
    await phone.get_by_role("searchbox").fill(surname)
    await expect(phone.get_by_role("listitem")).to_have_text([re.compile("Owner: Polite")])
    await follow(phone, "cousins")
    await follow(phone, "Polite")

    for name, undo in (("Make an admin", "Remove as admin"), ("Ban", "Lift the ban")):
        await button(phone, name).click()
        await confirm(phone, name)
        await button(phone, undo).click()
        await expect(button(phone, name)).to_be_visible()
    await button(phone, "Delete").click()
    await expect(phone.get_by_role("dialog")).to_contain_text("Results: 1. Groups: 1. Devices: 2.")
    await confirm(phone, "Delete for good")
    await follow(phone, "Admin")
    await follow(phone, "What admins did")
    await expect(phone.get_by_role("listitem").first).to_contain_text("A player was deletedBy Mum")


async def test_a_name_and_a_result_are_reported_and_dealt_with(server_at, browser, guest):
    server = server_at(f"{WEDNESDAY}T12:00:00Z")
    mum, bob, eve = [await guest(name, on=server) for name in ("Mum", "Bob", "Rude Eve")]
    await make_admin(server, mum.id)
    await play_daily(server, eve, 3)
    page = await signed_in(browser, bob, "/daily", on=server, phone=True)
    for what in ("result", "name"):
        await button(entry(page, "Rude Eve"), "Rude Eve").click()
        await confirm(page, f"Report this {what}")

    phone = await signed_in(browser, mum, "/", on=server, phone=True)
    await follow(phone, "2 reports are waiting")
    await follow(phone, "Their result")
    await expect(phone.get_by_text("Others can still play")).to_be_visible()
    await expect(phone.locator(".card")).to_have_count(0)
    server.set_clock(f"{FRIDAY}T12:00:00Z")

    async def replay_is_open():
        await phone.reload()
        await expect(standing(phone, "Rude Eve")).to_be_visible()
        return await phone.locator(".tile").count()

    await eventually(replay_is_open)
    await button(phone, "Strike the result").click()
    await confirm(phone, "Strike")
    await expect(phone.get_by_role("listitem")).to_have_count(1)
    await follow(phone, "Their name")
    await button(phone, "Rename").click()
    await phone.get_by_role("textbox").fill("Eve")
    await confirm(phone, "Save")
    await expect(phone.get_by_text("No reports are waiting")).to_be_visible()

    await bob.request("POST", "/api/reports", player=eve.id)
    await follow(phone, "Admin")
    await follow(phone, "1 report is waiting")
    await follow(phone, "Eve")
    await button(phone, "Dismiss the report").click()
    await confirm(phone, "Dismiss the report")
    await expect(phone.get_by_text("No reports are waiting")).to_be_visible()


async def test_the_door_is_shut_and_a_groups_owner_makes_a_new_link(start_server, browser):
    server = start_server(passphrase=PASSPHRASE)
    phone, other = [await browser(None, on=server, phone=True) for _ in range(2)]
    mum = await phone.request.post("/api/players", data={"name": "Mum", "passphrase": PASSPHRASE})
    await make_admin(server, (await mum.json())["id"])
    group = await (await phone.request.post("/api/groups", data={"name": "Cousins"})).json()
    await phone.goto("/admin")
    await follow(phone, "The door")
    await button(phone, "End all invitations").click()
    await confirm(phone, "End them")
    await button(phone, "Stop the passphrase").click()
    await confirm(phone, "Stop it")
    await expect(phone.get_by_text("The passphrase is stopped")).to_be_visible()
    await other.goto("/")
    await other.get_by_label("Passphrase").fill(PASSPHRASE)
    await button(other, "Come in").click()
    await expect(other.get_by_role("alert")).to_contain_text("Ask a player for an invitation")

    await phone.goto(f"/groups/{group['id']}")
    await button(phone, "Make a new link").click()
    link = await phone.locator(".group-link").inner_text()
    await other.request.post("/api/players", data={"name": "Zoë", "invitation": link})
    await phone.goto("/admin/door")
    await expect(phone.get_by_role("listitem").first).to_contain_text("Zoë Invited by Mum")
