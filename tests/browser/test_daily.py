import asyncio
import re

from playwright.async_api import expect

from tests.browser.conftest import LAN
from tests.browser.pages import button, entry, finish, heading, signed_in, unfold, visitor
from tests.browser.table import Table
from tests.daily import THURSDAY, WEDNESDAY, form_group, play_daily, stored_deal
from tests.games import line_to


async def test_the_daily_is_played_once_and_followed_live_on_any_device(server_at, browser, guest):
    server = server_at(f"{WEDNESDAY}T12:00:00Z")
    ann = await visitor(browser, "Ann", "/", on=server, phone=True)
    await ann.get_by_role("link", name="The daily deal").click()
    await expect(ann.get_by_text("one attempt of up to 20 minutes")).to_be_visible()
    await button(ann, "Play today's deal").click()
    await button(ann, "Deal the cards").click()
    first, *rest = line_to(3, (await stored_deal(server, WEDNESDAY))["proof"])
    await Table(ann).play([first])

    await ann.goto("/daily")
    await button(ann, "Resume your attempt").click()
    await Table(ann).wait_for_seq(1)
    await Table(ann).play(rest)
    await finish(ann)
    await expect(heading(ann, "3 cards in")).to_be_visible()
    await expect(ann.get_by_text("You are 1st of 1")).to_be_visible()
    await expect(ann.get_by_text(re.compile("^(Beat my run|Chat)$"))).to_have_count(0)
    review = await ann.get_by_role("link", name="Review").get_attribute("href")

    await play_daily(server, await guest("Bob", on=server), 9)
    await expect(entry(ann, "Bob")).to_have_text(re.compile(r"^1Bob9 cards0:\d\d\.\d$"))
    await expect(ann.get_by_text("You are 2nd of 2")).to_be_visible()

    await button(ann, "Ann").click()
    await ann.get_by_label("Name", exact=True).fill("Annie")
    await button(ann, "Save").click()
    await expect(entry(ann, "Annie")).to_be_visible()

    await ann.goto(review)
    await expect(heading(ann, "could still be won")).to_be_visible()
    await expect(ann.get_by_text("The deal is still secret")).to_be_visible()
    await expect(ann.get_by_text(re.compile("^(Try again from here|To win)"))).to_have_count(0)

    await ann.goto("/me")
    await unfold(ann, "Devices")
    await button(ann, "Link another device").click()
    code = await ann.get_by_text(re.compile(r"^\w{3}-\w{3}-\w{3}$")).inner_text()
    laptop = await browser("/me", on=server)
    await laptop.get_by_label("Link code or recovery key").fill(f" {code.lower()} ")
    await button(laptop, "Sign in").click()
    await expect(heading(laptop, "Annie")).to_be_visible()
    await laptop.get_by_role("link", name="Daily", exact=True).click()
    await expect(heading(laptop, "3 cards in")).to_be_visible()
    await expect(laptop.get_by_text("1 day", exact=True)).to_be_visible()
    await expect(button(laptop, "Play today's deal")).to_have_count(0)


async def test_the_day_is_the_servers_and_ends_at_a_local_time(server_at, browser):
    server = server_at(f"{WEDNESDAY}T21:30:00Z")
    tokyo = {"on": server, "timezone_id": "Asia/Tokyo", "locale": "en-GB"}
    page = await visitor(browser, "Aki", "/daily", **tokyo)
    await expect(page.get_by_text("Wednesday 1 January · Medium")).to_be_visible()
    await expect(page.get_by_text(re.compile("Next deal, Thu,? 0?9:00"))).to_be_visible()
    await expect(page.get_by_role("timer")).to_have_text(re.compile(r"^2:2\d:\d\d$"))

    await button(page, "Play today's deal").click()
    await expect(button(page, "Deal the cards")).to_be_visible()
    server.set_clock(f"{THURSDAY}T00:00:01Z")
    await button(page, "Deal the cards").click()
    await expect(heading(page, "That day is over")).to_be_visible()
    await page.reload()
    await expect(heading(page, "That day is over")).to_be_visible()

    server.set_clock(f"{THURSDAY}T23:59:55Z")
    await page.get_by_role("link", name="Today's deal").click()
    await expect(page.get_by_text("Friday 3 January · Medium")).to_be_visible()


async def test_pages_follow_a_run_past_midnight_and_outlast_a_cut_link(server_at, browser, guest):
    server = server_at(f"{WEDNESDAY}T23:59:00Z")
    ann = await guest("Ann", on=server)
    async with ann.join((await ann.request("POST", "/api/daily/attempt"))["code"]) as seat:
        await seat.start()
        await seat.phase("racing")
    server.set_clock(f"{THURSDAY}T00:01:00Z")

    week = await browser(None, on=server)
    await week.route("**/api/daily", lambda route: route.abort(), times=1)
    await week.goto("/daily")
    await expect(heading(week, "The daily didn't load")).to_be_visible()
    await unfold(week, "Leaderboard")
    await week.get_by_role("radio", name="Week").check()
    await expect(week.get_by_text("No results yet")).to_be_visible()
    await week.route("**/api/daily", lambda route: route.abort())
    async with week.expect_event("requestfailed"):
        await week.evaluate("dispatchEvent(new Event('online'))")

    page = await signed_in(browser, ann, "/daily", on=server)
    await expect(button(page, "Resume your attempt")).to_be_visible()
    await unfold(page, "Calendar")
    await page.get_by_role("link", name="Thursday 2 January").click()
    await expect(button(page, "Play today's deal")).to_be_visible()
    await unfold(page, "Calendar")
    await page.get_by_role("link", name="Wednesday 1 January, medium: your clock").click()
    await expect(button(page, "Resume your attempt")).to_be_visible()
    await page.goto("/")
    await page.get_by_role("link", name="still running on yesterday's deal").click()
    await finish(page)
    await expect(entry(page, "Ann")).to_be_visible()
    await expect(entry(week, "Ann")).to_be_visible()


async def test_a_past_day_opens_from_the_calendar_for_practice(server_at, browser, guest):
    server = server_at(f"{WEDNESDAY}T12:00:00Z")
    ann = await guest("Ann", on=server)
    await form_group(ann)
    await play_daily(server, ann, 6)
    deal = await stored_deal(server, WEDNESDAY)
    server.set_clock(f"{THURSDAY}T00:05:00Z")
    page = await signed_in(browser, ann, on=server)
    await page.clock.install()
    await page.goto("/daily")
    await unfold(page, "Calendar")
    await page.get_by_role("link", name="Wednesday 1 January, medium: 6 cards").click()
    await expect(page.get_by_text("Some may still be playing")).to_be_visible()
    await expect(button(page, "Practise this deal")).to_have_count(0)
    review = page.get_by_role("link", name="Review")
    await expect(review).to_be_visible()

    server.set_clock(f"{THURSDAY}T00:21:00Z")
    await page.clock.fast_forward("16:00")
    await unfold(page, "The deal")
    await expect(page.get_by_text(deal["seed"])).to_be_visible()
    await expect(entry(page, "Ann").get_by_role("link", name="Replay")).to_be_visible()
    await expect(review).to_have_attribute("href", re.compile(f"review={ann.id}"))
    live = page.get_by_text("live", exact=True)
    await page.get_by_text("Month", exact=True).click()
    await expect(live).to_be_visible()
    server.set_clock("2031-02-01T12:00:00Z")
    await page.clock.fast_forward("01:00")
    await expect(live).to_have_count(0)
    await page.get_by_text("All time", exact=True).click()
    await expect(live).to_be_visible()
    await button(page, "Practise this deal").click()
    await Table(page).play(line_to(2, deal["proof"]))
    await expect(button(page, "Hint")).to_be_visible()


async def test_a_result_copies_as_counts_only_even_without_a_clipboard_api(server, browser, guest):
    ann = await guest("Ann")
    await play_daily(server, ann, 9)
    address = f"http://{LAN}:{server.port}"
    page = await signed_in(browser, ann, f"{address}/daily", address=address)
    assert await page.evaluate("navigator.clipboard") is None
    await button(page, "Copy result").click()
    await page.goto(f"{address}/link")
    await page.evaluate("document.body.append(document.createElement('textarea'))")
    await page.locator("textarea").press("Control+V")
    text = rf"Canfield daily, \d+ \w+\n🟩🟩⬜{{11}}\n9/52 in 0:\d\d\.\d\n{address}/daily"
    assert re.fullmatch(text, await page.locator("textarea").input_value())


async def test_a_long_board_is_paged_and_shows_your_neighbours(server_at, browser, guest):
    server = server_at(f"{WEDNESDAY}T12:00:00Z", new_players_limit="100/hour")
    players = [await guest(f"Player {n}", on=server) for n in range(27)]
    await asyncio.gather(*(play_daily(server, p, 30 - n) for n, p in enumerate(players)))
    page = await signed_in(browser, players[-1], "/daily", on=server)
    await expect(page.get_by_text("You are 27th of 27")).to_be_visible()
    around = page.get_by_role("list", name="Around you").get_by_role("listitem")
    await expect(around).to_contain_text(["Player 24", "Player 25", "Player 26"])
    await expect(page.get_by_role("img", name="1 to 4 cards: 1 player.")).to_be_visible()

    await button(page, "Next page").click()
    await expect(entry(page, "Player")).to_contain_text(["26Player 25", "27Player 26"])
    await page.get_by_role("radio", name="Week").check()
    await expect(page.get_by_text("summed, 30 Dec to 5 Jan")).to_be_visible()
    await expect(entry(page, "Player")).to_have_count(25)


async def test_a_player_is_told_that_their_daily_counts_as_a_programs(server, browser, guest):
    ann = await guest("Ann")
    await form_group(ann)
    await play_daily(server, ann, 52, at_once=True)
    page = await signed_in(browser, ann, phone=True)
    told = page.get_by_text("this run counts as a program's")
    await page.goto(f"/r/{(await ann.request('POST', '/api/daily/attempt'))['code']}")
    await expect(told).to_be_visible()
    await page.get_by_role("link", name="Back to the daily").click()
    await expect(entry(page, "Ann").get_by_text("bot", exact=True)).to_be_visible()
    await expect(told).to_be_visible()
