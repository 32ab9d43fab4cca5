"""Where the home page leads, and what it shows of public races."""

from playwright.async_api import expect

from tests.browser.conftest import MOVING
from tests.browser.pages import button, seat, signed_in
from tests.browser.table import board_of
from tests.daily import form_group, play_daily
from tests.games import DECK, line_to


async def test_a_phone_finds_a_race_on_its_side_and_its_groups_upright(browser):
    page = await browser(phone=True, viewport={"width": 667, "height": 331})
    await expect(button(page, "Race your friends")).to_be_in_viewport(ratio=1)
    await page.set_viewport_size({"width": 320, "height": 568})
    await page.get_by_role("link", name="Groups").tap()
    await expect(button(page, "Make a group")).to_be_visible()


async def test_home_shows_a_public_race_live_and_then_plays_it_again(browser, race, start_server):
    server = start_server()
    ada, ben = await race("Ada", "Ben", on=server, deck=DECK, public=True)
    await ada.play(*line_to(8))
    page = await browser(on=server, phone=True, **MOVING)
    recent = page.get_by_role("region", name="Recent races")
    await expect(page.get_by_role("link", name="Watch this race")).to_be_attached()
    await expect(recent).to_have_count(0)

    for racer in (ada, ben):
        await racer.finish()
    record = (await ada.phase("results")).record
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    await page.reload()
    await expect(recent.get_by_role("listitem")).to_contain_text("Ada wins with 8 cards")
    assert not [url for url in asked if record in url]

    await recent.scroll_into_view_if_needed()
    await board_of(page, ada.id).wait_for_seq(len(line_to(8)))
    await button(recent, "Pause").click()
    await expect(button(recent, "Play")).to_be_visible()
    await recent.get_by_role("link", name="Open this replay").click()
    await expect(page).to_have_url(f"/replay/{record}")


async def test_a_members_home_follows_their_group_and_leads_into_its_room(browser, guest, server):
    ann, bob = await guest("Ann"), await guest("Bob")
    await form_group(ann, bob, name="Family")
    work = await form_group(bob, ann, name="Work")
    await play_daily(server, ann, 2)
    page = await signed_in(browser, ann, phone=True)
    await page.clock.install()
    await page.goto("/")
    await expect(page.get_by_role("heading", level=1)).to_have_text("Family")
    await expect(button(page, "Race now")).to_be_in_viewport(ratio=1)

    await play_daily(server, bob, 3)
    code = (await bob.request("POST", f"/api/groups/{work['id']}/room"))["code"]
    async with bob.join(code):
        await page.clock.fast_forward(5000)
        news = page.get_by_role("region", name="News")
        await expect(news).to_contain_text("Beaten by Bob")
        await page.get_by_label("Group", exact=True).select_option(label="Work")
        await expect(page.get_by_role("heading", level=1)).to_have_text("Work")
        await page.reload()
        await expect(page.get_by_role("region", name="The group's room")).to_contain_text("Bob")
        await button(page, "Race now").tap()
        await expect(seat(page, "Bob")).to_be_visible()
