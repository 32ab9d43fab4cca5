import re

from playwright.async_api import expect

from tests.browser.conftest import MOVING
from tests.browser.pages import button, confirm, entry, heading, lose_answer, signed_in, unfold
from tests.browser.table import Table
from tests.daily import play_daily


async def test_a_group_is_made_and_joined_by_link_and_its_owner_keeps_the_door(browser):
    ann = await browser("/groups")
    await ann.get_by_label("Group name").fill("<b>Tea & cards</b>")
    await button(ann, "Make a group").click()
    invitation = ann.get_by_text(re.compile("/join/"))
    link = await invitation.inner_text()

    bob = await browser(link, phone=True)
    await expect(heading(bob, "<b>Tea & cards</b>")).to_be_visible()
    await bob.get_by_label("Your name").fill("Bob")
    await button(bob, "Join the group").click()
    await bob.get_by_role("heading", level=1).get_by_role("link").click()
    await expect(heading(bob, "2 members")).to_be_visible()
    await unfold(bob, "Invite your friends")
    await expect(button(bob, "Replace link")).to_have_count(0)

    await ann.reload()
    await unfold(ann, "Members")
    await ann.get_by_role("button", name="Manage Bob").click()
    await button(ann, "Remove from the group").click()
    await confirm(ann, "Remove")
    await unfold(ann, "Invite your friends")
    await button(ann, "Replace link").click()
    await confirm(ann, "Replace")
    await expect(invitation).not_to_have_text(link)
    await expect(heading(bob, "You are not in this group")).to_be_visible()
    await bob.goto(link)
    await expect(bob.get_by_text("This invitation is wrong, or no longer works")).to_be_visible()

    await bob.goto(await invitation.inner_text())
    await button(bob, "Join the group").click()
    await bob.get_by_role("heading", level=1).get_by_role("link").click()
    await expect(heading(bob, "2 members")).to_be_visible()
    await ann.reload()
    await unfold(ann, "Members")
    await ann.get_by_role("button", name="Manage Bob").click()
    await button(ann, "Make them the owner").click()
    await confirm(ann, "Hand over")
    await unfold(ann, "Invite your friends")
    await expect(button(ann, "Replace link")).to_have_count(0)
    await bob.reload()
    await unfold(bob, "Invite your friends")
    await expect(button(bob, "Replace link")).to_be_visible()

    await button(ann, "Leave group").click()
    await confirm(ann, "Leave")
    await expect(ann.get_by_text("None yet")).to_be_visible()


async def test_a_double_tap_or_a_lost_answer_does_nothing_twice(browser, guest):
    ann = await guest("Ann")
    page = await signed_in(browser, ann, "/groups")
    await page.get_by_text("None yet").wait_for()
    await page.get_by_label("Group name").fill("Tea")
    # The page lists its groups before it makes one.
    await lose_answer(page, "**/api/groups")
    await page.route("**/api/groups", lambda route: route.continue_(), times=1)
    await button(page, "Make a group").click()
    await expect(page.get_by_role("alert")).to_contain_text("can't be reached")
    await button(page, "Make a group").dblclick()
    await expect(heading(page, "1 member")).to_be_visible()
    assert len((await ann.request("GET", "/api/groups"))["groups"]) == 1

    replaced = []
    page.on("request", lambda sent: sent.url.endswith("/invitation") and replaced.append(sent))
    await button(page, "Replace link").dblclick()
    await button(page.get_by_role("dialog"), "Replace").dblclick()
    await expect(page.get_by_role("dialog")).to_have_count(0)
    assert len(replaced) == 1


async def test_a_member_who_has_finished_watches_another_and_outsiders_wait(server, browser, guest):
    ann, bob = await guest("Ann"), await guest("Bob")
    group = await ann.request("POST", "/api/groups", name="Tea")
    await bob.request("POST", f"/api/invitations/{group['invitation']}")
    codes = await bob.request("POST", "/api/daily/attempt")
    async with bob.join(codes["code"]) as seat:
        await seat.start()
        await play_daily(server, ann, 4)
        page = await signed_in(browser, ann, f"/groups/{group['id']}", **MOVING)
        await page.get_by_role("link", name="Watch").click()
        outsider = await browser(f"/watch/{codes['watch_code']}")
        await seat.phase("racing")
        await seat.play("d", "d")
        await Table(page).wait_for_seq(2)
        await seat.finish()
    await expect(heading(outsider, "This replay is still sealed")).to_be_visible()
    await expect(outsider.get_by_text("its replay opens on")).to_be_visible()

    await page.goto("/daily")
    await expect(page.get_by_text("You are 1st of 2")).to_be_visible()
    await entry(page, "Bob").get_by_role("link", name="Replay").click()
    await Table(page).wait_for_seq(2)

    await page.goto("/daily")
    await page.get_by_label("Whose leaderboard").select_option("Everyone")
    await page.reload()
    await expect(page.get_by_label("Whose leaderboard")).to_have_value("everyone")
