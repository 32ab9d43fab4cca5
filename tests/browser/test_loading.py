"""What a page loads and when, and what happens if a part of it can't be loaded."""

import re

from playwright.async_api import expect

from bench.slow_link import slow_link
from canfield_race.api.static import WEB
from tests.browser.conftest import LAN
from tests.browser.pages import button, finish, heading, seat, signed_in
from tests.browser.table import Table
from tests.games import DECK, line_to


async def test_a_first_visitor_is_sent_under_150_kb_before_the_first_card(browser, server):
    """The longest way to a card in the largest language, with gzip as on a LAN.

    Headers and the socket are counted too.

    How many court pictures a deal shows is chance, and 1.4 on average. So that the sum is the
    same each time, none is let through, and the two largest are added.
    """
    pictures = sorted(path.stat().st_size for path in WEB.glob("static/[JQK][SHDC]-*.svg.gz"))
    assert len(pictures) == 12
    largest = max(WEB.glob("static/*-core-*.json.gz"), key=lambda path: path.stat().st_size)
    async with slow_link(server.port, round_trip=0) as link:
        page, scripts = await browser(None, phone=True, locale=largest.name.split("-core")[0]), []
        page.on("request", lambda sent: sent.url.endswith(".js") and scripts.append(sent.url))
        await page.route(re.compile(r"/static/[JQK][SHDC]-"), lambda route: route.abort())
        await page.goto(f"http://{LAN}:{link.port}")
        await page.locator(".hero-actions > button").click()
        await expect(page.locator(".qr path[d]")).to_be_attached()
        await page.locator("main .button.large.primary").click()
        await Table(page).wait_until_playable()
        sent = link.bytes_down + sum(pictures[-2:])
        print(f"{sent:,} bytes before the first card, with {largest.name}")
        assert sent < 150_000
        assert len(scripts) <= 6, "each script costs a request, and compresses worse alone"
        await page.close()


async def test_a_round_closes_with_no_more_code_to_be_had(browser, room, guest):
    [bob] = await room("Bob", deck=DECK, rounds=1)
    page, asked = await signed_in(browser, await guest("Ada"), f"/r/{bob.code}"), []
    await expect(seat(page, "Ada")).to_be_visible()
    await bob.start()
    await Table(page).wait_until_playable()
    await page.route("**/static/*.js", lambda route: asked.append(route.request) or route.abort())
    await Table(page).play("d")
    await finish(page)
    await button(page, "Watch the others").click()
    await expect(heading(page, "You finished with")).to_be_visible()
    await bob.play(*line_to(2))
    await bob.finish()
    await expect(heading(page, "Bob is the champion")).to_be_visible()
    await expect(page.get_by_role("list", name="Podium")).to_be_visible()
    await expect(page.get_by_role("table", name="Match table")).to_be_visible()
    assert asked == []


async def test_a_daily_that_was_reloaded_fetches_its_results_page_during_play(browser, guest):
    page = await signed_in(browser, await guest("Ada"), "/daily")
    await button(page, "Play today's deal").click()
    await button(page, "Deal the cards").click()
    await Table(page).wait_until_playable()
    async with page.expect_request_finished(lambda sent: "/DailyRoom-" in sent.url):
        await page.reload()
    await page.wait_for_load_state("networkidle")
    await page.route("**/static/*.js", lambda route: route.abort())
    await finish(page)
    await expect(button(page, "Remind me every day")).to_be_visible()


async def test_a_page_that_did_not_load_can_be_tried_again(browser):
    page = await browser("/")
    await expect(heading(page, "Solitaire, but")).to_be_visible()
    await page.context.set_offline(True)
    await page.get_by_role("link", name="Rules", exact=True).click()
    await expect(heading(page, "This page didn't load")).to_be_visible()
    await button(page, "Try again").click()
    again = button(page, "Still no connection. Try again")
    await expect(again).to_be_visible()
    await page.context.set_offline(False)
    await again.click()
    await expect(heading(page, "How to play")).to_be_visible()


async def test_a_part_that_did_not_load_leaves_the_seat_and_the_race_alone(browser, room, guest):
    [bob] = await room("Bob", deck=DECK)
    page = await signed_in(browser, await guest("Ada"), f"/r/{bob.code}")
    await page.route("**/static/LobbyLesson-*.js", lambda route: route.abort())
    await page.get_by_role("button", name="Learn").click()
    await expect(page.get_by_role("alert")).to_contain_text("didn't load")
    await bob.start()
    await Table(page).wait_until_playable()
