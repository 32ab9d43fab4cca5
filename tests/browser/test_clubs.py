"""A group as a club: its room, its season and its game night."""

import re

from playwright.async_api import expect

from canfield_race.wire.from_client import Configure
from tests.browser.pages import button, confirm, finish, heading, signed_in, unfold
from tests.browser.table import Table
from tests.clubs import Club
from tests.games import DECK, line_to


def rows(page, table):
    return page.get_by_role("table", name=table).locator("tbody tr")


async def test_a_group_plays_a_match_in_its_room_and_finds_it_in_the_season_and_the_ratings(
    browser, guest, stack
):
    ann, bob = await guest("Ann"), await guest("Bob")
    club = await Club.of(ann, bob)
    code = await club.room(bob)
    host = await stack.enter_async_context(bob.join(code))
    await host.send(Configure(deck=DECK, rounds=1))
    page = await signed_in(browser, ann, f"/groups/{club.id}", phone=True)
    await expect(page.get_by_text("In the room: Bob")).to_be_visible()
    await expect(page.get_by_text(re.compile(r"Ends in \d"))).to_be_visible()
    await unfold(page, "Invite your friends")
    await page.get_by_label("Let guests join").click()
    await expect(page.get_by_label("Let guests join")).to_have_attribute("aria-busy", "false")
    await button(page, "Race now").dblclick()
    await expect(page.get_by_text("count for the season of Tea")).to_be_visible()
    cyril = await guest("Cy")
    cy = await signed_in(browser, cyril, f"/r/{code}")
    await expect(cy.get_by_text("You are a guest of Tea")).to_be_visible()

    await host.start()
    await host.phase("racing")
    await host.play(*line_to(2))
    await host.finish()
    await Table(page).play(line_to(3), "touch tap")
    for racer in (page, cy):
        await finish(racer)
    await button(cy, "Join the group").click()
    await expect(cy.get_by_role("link", name="See the season")).to_be_visible()

    await page.go_back()
    await expect(rows(page, "Season table")).to_have_text(
        ["1Annyouwon 1 of 13", "2Bobwon 0 of 12", "3Cywon 0 of 10"]
    )
    await page.get_by_role("radio", name="Ratings").click()
    await expect(rows(page, "Ratings")).to_have_text(
        [re.compile(each) for each in (r"^1Ann.*15\d\d$", "^2Bob", r"^3Cy.*14\d\d$")]
    )
    await page.get_by_role("radio", name="Table").click()
    await unfold(page, "More")
    await button(page, "Close season").click()
    await confirm(page, "Close the season")
    await expect(page.get_by_text("The champion is Ann.")).to_be_visible()
    await button(page, "Current season").click()
    await expect(heading(page, "Season 2")).to_be_visible()
    await page.get_by_role("radio", name="Honours").click()
    await expect(page.get_by_role("list", name="Honours")).to_contain_text("AnnSeason 1 · 3 points")

    await club.ask("DELETE", f"/members/{cyril.id}", by=cyril)
    await expect(cy.get_by_text("You are a guest of Tea")).to_be_visible()
    await club.admit(cyril)
    await club.ask("DELETE", f"/members/{cyril.id}")
    await cy.goto(f"/watch/{host.room.watch_code}")
    await expect(cy.get_by_text("You were removed from this group or its room.")).to_be_visible()


async def test_a_night_is_planned_in_one_zone_and_read_in_another(browser, guest):
    ann, bob = await guest("Ann"), await guest("Bob")
    club = await Club.of(ann, bob)
    path = f"/groups/{club.id}"
    owner = await signed_in(browser, ann, path, timezone_id="Asia/Tokyo", locale="en-GB")
    await button(owner, "Plan a game night").click()
    await owner.get_by_label("Date and time").fill("2020-01-03T08:30")
    await button(owner, "Save").click()
    await expect(owner.get_by_role("alert")).to_have_text("That date and time have passed.")
    await owner.get_by_label("Every week").click()
    await confirm(owner, "Save")
    await expect(owner.get_by_text(re.compile("^Friday.* 0?8:30$"))).to_be_visible()
    await expect(owner.get_by_text("That is")).to_have_count(0)

    member = await signed_in(browser, bob, path, timezone_id="America/Lima", locale="en-GB")
    await expect(member.get_by_text(re.compile("^Thursday.* 18:30$"))).to_be_visible()
    await expect(member.get_by_text(re.compile("Friday,? 0?8:30 in Asia/Tokyo"))).to_be_visible()
    await button(member, "Add to calendar").click()
    feed = (await club.ask(by=bob))["calendar"]
    await expect(member.get_by_role("link", name="Subscribe")).to_have_attribute(
        "href", re.compile(rf"^webcal://.*{feed}\?subject=game\+night$")
    )
    await expect(button(member, "Replace address")).to_have_count(0)

    await button(owner, "Change the night").click()
    await button(owner, "Cancel all nights").click()
    await button(owner, "Keep").click()
    assert (await club.ask())["night"]
    await button(owner, "Cancel all nights").click()
    await expect(heading(owner, "Cancel all nights?")).to_be_visible()
    await confirm(owner, "Cancel all nights")
    await expect(owner.get_by_text("No game night is planned.")).to_be_visible()
