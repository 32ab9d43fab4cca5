import re
from pathlib import Path

from playwright.async_api import expect

from tests.browser.pages import button, entry, finish, signed_in, standing
from tests.browser.table import Table
from tests.daily import form_group, play_daily


async def test_a_member_is_paced_placed_and_cheered_and_shares_a_result(server, browser, guest):
    ann, bob, cy = [await guest(name) for name in ("Ann", "Bob", "Cy")]
    await form_group(ann, name="Alone")
    group = await form_group(ann, bob, cy, name="Tea")
    await play_daily(server, bob, 6)
    code = (await ann.request("POST", "/api/daily/attempt"))["code"]
    page = await signed_in(browser, ann, timezone_id="Europe/Paris", phone=True)

    # The cards come although the first request for the pacers gets no answer.
    held = []
    await page.route("**/pacers", lambda route: held.append(route), times=1)
    await page.goto(f"/r/{code}")
    await button(page, "Deal the cards").click()
    await Table(page).wait_until_playable()
    await held[0].continue_()
    await expect(standing(page, "Bob")).to_contain_text("6 of 52 cards")
    await finish(page)

    places = page.get_by_role("region", name="In your groups").get_by_role("listitem")
    await expect(places).to_contain_text(["Alone1st of 1", "Tea2nd of 2Yet to play: Cy"])
    await expect(page.get_by_text("1 day", exact=True)).to_be_visible()
    await expect(page.get_by_role("timer")).to_have_text(re.compile(r"\d:\d\d$"))

    await page.goto("/daily")
    await button(page, "Remind me every day").click()
    await page.get_by_label("Time of day").fill("07:45")
    async with page.expect_download() as download:
        await page.get_by_role("link", name="Download the reminder").click()
    saved = Path(await (await download.value).path()).read_text()  # noqa: ASYNC240
    assert re.search(r"DTSTART;TZID=Europe/Paris:\d{8}T074500", saved)
    await button(page, "Close").click()

    link, text = f"/daily?group={group['id']}", page.locator(".shared-text")
    await button(page, "Share with Tea").click()
    await expect(text).to_contain_text(link)
    await expect(text).to_contain_text("2 among my friends")
    await page.get_by_label("Invite whoever gets it").check()
    await expect(text).to_contain_text(f"/join/{group['invitation']}")

    await page.goto(link)
    await entry(page, "Bob").get_by_role("button", name="React to Bob").click()
    await button(page, "🔥").click()
    await expect(entry(page, "Bob")).to_contain_text("🔥 Ann")
    await page.get_by_role("radio", name="All time").check()
    await expect(page.get_by_text("summed over every daily")).to_be_visible()
    await page.get_by_label("Whose leaderboard").select_option("Everyone")
    await expect(page.get_by_role("radio")).to_have_count(2)
