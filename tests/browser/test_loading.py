"""What a page loads and when, and what happens if a part of it can't be loaded."""

import re

import pytest
from playwright.async_api import expect

from bench.slow_link import slow_link
from canfield_race.api.pages import WEB
from canfield_race.wire.from_client import Configure
from tests.browser.conftest import LAN
from tests.browser.pages import button, finish, heading, seat, signed_in
from tests.browser.table import Table
from tests.daily import form_group
from tests.games import DECK, line_to


def by_size(pattern):
    return sorted(WEB.glob(f"static/{pattern}.gz"), key=lambda path: path.stat().st_size)


@pytest.mark.parametrize("way", ["room", "group"])
async def test_a_first_visitor_is_sent_under_150_kb_before_the_first_card(
    browser, server, guest, stack, way
):
    """Invitations to a match, in the largest language, with gzip as on a LAN.

    Headers and the socket are counted too. A group's invitation is the longest way to a card.

    Court pictures are fetched once the cards are there, and a deal shows 1.4 on average. None is
    let through, and a room's invitation must leave space for the two largest.
    """
    host = await guest("Bob")
    group = await form_group(host)
    code = (await host.request("POST", f"/api/groups/{group['id']}/room"))["code"]
    bob = await stack.enter_async_context(host.join(code))
    await bob.send(Configure(rounds=3, teams=2, deck=DECK))
    pictures = [path.stat().st_size for path in by_size("[JQK][SHDC]-*.svg")]
    assert len(pictures) == 12
    language = by_size("*-core-*.json")[-1].name.split("-core")[0]
    async with slow_link(server.port, round_trip=0) as link:
        page, scripts = await browser(None, phone=True, locale=language), []
        page.on("request", lambda sent: sent.url.endswith(".js") and scripts.append(sent.url))
        await page.route(re.compile(r"/static/[JQK][SHDC]-"), lambda route: None)
        if way == "room":
            await page.goto(f"http://{LAN}:{link.port}/r/{code}")
        else:
            await page.goto(f"http://{LAN}:{link.port}/join/{group['invitation']}")
            await page.locator("form .button.gold").click()
            await page.locator(".clubhouse button.large").click()
        await expect(page.locator(".seats li")).to_have_count(2)
        await bob.start()
        await Table(page).wait_until_playable()
        sent = link.bytes_down
        print(f"{sent:,} bytes before the first card, in {language}")
        assert sent < 150_000
        if way == "room":
            assert sent + sum(pictures[-2:]) < 150_000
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
    await expect(page.get_by_role("link", name="Review")).to_be_visible()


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


async def test_a_page_is_not_shown_without_its_styles(browser):
    page = await browser("/")
    await page.route("**/static/later-*.css", lambda route: route.abort())
    await page.get_by_role("link", name="Rules", exact=True).click()
    await expect(heading(page, "This page didn't load")).to_be_visible()
    await page.unroute("**/static/later-*.css")
    await button(page, "Try again").click()
    await expect(heading(page, "How to play")).to_be_visible()


async def test_a_part_that_did_not_load_leaves_the_seat_and_the_race_alone(browser, room, guest):
    [bob] = await room("Bob", deck=DECK)
    page = await signed_in(browser, await guest("Ada"), f"/r/{bob.code}")
    await page.route("**/static/LobbyLesson-*.js", lambda route: route.abort())
    await page.get_by_role("button", name="Learn").click()
    await expect(page.get_by_role("alert")).to_contain_text("didn't load")
    await bob.start()
    await Table(page).wait_until_playable()
