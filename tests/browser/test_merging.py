"""One person with two players, as they and an admin meet that on a phone."""

from datetime import date, timedelta

from playwright.async_api import expect

from canfield_race.features.profiles.store import HistoryStore
from canfield_race.storage import open_database, random_id
from tests.admins import make_admin
from tests.browser.pages import button, confirm, heading, signed_in
from tests.daily import a_result, form_group, play_daily


async def test_an_admin_merges_two_players(server, browser, guest):
    surname = f"Q{random_id()[:6]}"
    mum, gran, stray = [await guest(f"{name} {surname}") for name in ("Mum", "Gran", "Stray")]
    await make_admin(server, mum.id)
    await play_daily(server, stray, 1)
    phone = await signed_in(browser, mum, f"/admin/players/{gran.id}", phone=True)
    await phone.get_by_role("link", name="Merge").click()
    await phone.get_by_role("searchbox").fill(surname)
    await expect(phone.get_by_role("listitem")).to_have_count(2)
    await phone.get_by_role("link", name="Stray").click()
    await expect(phone.get_by_text("will belong to Stray")).to_be_visible()
    await button(phone, "Keep the other name").click()
    await expect(phone.get_by_text("will belong to Gran")).to_be_visible()
    await phone.reload()
    await expect(phone.get_by_text("Results: 1. Groups: 0. Devices: 1.")).to_be_visible()
    await button(phone, "Merge for good").click()
    await expect(heading(phone, "Gran")).to_be_visible()
    assert (await gran.request("GET", "/api/players/me/rounds"))["total"] == 1
    await phone.goto("/admin/log")
    await expect(phone.get_by_role("listitem").first).to_contain_text("was merged into Gran")


async def test_a_merge_that_waits_for_a_backup_says_so(start_server, browser, guest):
    server = start_server()
    mum, stray = [await guest(name, server) for name in ("Mum", "Stray")]
    await make_admin(server, mum.id)
    path = f"/admin/players/{stray.id}/merge-{mum.id}"
    phone = await signed_in(browser, mum, path, on=server, phone=True)
    async with open_database(server.redis_url) as db, db.journal.held():
        await button(phone, "Merge for good").click()
        await expect(phone.get_by_text("hasn't finished yet")).to_be_visible()
    await expect(phone.get_by_text("hasn't finished yet")).to_have_count(0)
    await phone.goto(path)
    await expect(phone.get_by_text("They are now one player: Mum.")).to_be_visible()


async def test_a_namesake_is_asked_and_brings_their_results_along(server, browser, guest):
    ann, again, other = [await guest(name) for name in ("Ann", "ann", "ANN")]
    group = await form_group(ann, again, other)
    await play_daily(server, again, 1)
    path, question = f"/groups/{group['id']}", "Is that you?"

    page = await signed_in(browser, other, path, phone=True)
    await expect(page.get_by_text(question)).to_be_visible()
    await button(page, "No, somebody else").click()
    await page.reload()
    await expect(heading(page, "Club")).to_be_visible()
    await expect(page.get_by_text(question)).to_have_count(0)

    page = await signed_in(browser, again, path, phone=True)
    await button(page, "Yes, that's me").click()
    await expect(page.get_by_label("Bring this browser's results along")).to_be_checked()
    code = (await ann.request("POST", "/api/players/me/link-code"))["code"]
    await page.get_by_label("Link code or recovery key").fill(code)
    async with page.expect_event("load"):
        await confirm(page, "Sign in")
    await expect(heading(page, "Club")).to_be_visible()
    await expect(page.get_by_text(question)).to_have_count(0)
    assert (await ann.request("GET", f"/api{path}"))["size"] == 2
    assert (await ann.request("GET", "/api/players/me/rounds"))["total"] == 1


async def test_a_key_is_offered_again_for_a_weeks_streak(server, browser, guest, db):
    ann = await guest("Ann")
    await play_daily(server, ann, 1)
    today = date.fromisoformat((await ann.request("GET", "/api/daily"))["day"])
    for ago in range(1, 7):
        result = a_result(record=random_id(), day=today - timedelta(ago), cards=1, time_ms=0)
        await HistoryStore(db).add(ann.id, result)
    page = await signed_in(browser, ann, "/daily")
    await page.evaluate("id => localStorage['canfield.keyOffered'] = id", ann.id)
    await page.goto(f"/r/{(await ann.request('POST', '/api/daily/attempt'))['code']}")
    offer = page.get_by_role("complementary", name="Keep your results")
    await offer.get_by_role("button", name="No thanks").click()
    await page.reload(wait_until="networkidle")
    await expect(page.get_by_role("link", name="Back to the daily")).to_be_visible()
    await expect(offer).to_have_count(0)
