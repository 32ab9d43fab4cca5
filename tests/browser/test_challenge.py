from playwright.async_api import expect

from canfield_race.storage.database import open_database
from tests.browser.pages import button, finish, heading, practise, unfold, visitor
from tests.browser.table import Table
from tests.challenges import add_rivals_attempt
from tests.games import DECK, WINNING_LINE


def attempts(page):
    return page.get_by_role("list", name="Attempts").get_by_role("listitem")


async def test_a_challenge_is_raced_by_another_browser_and_seen_by_both(browser, guest):
    ada = await visitor(browser, "Ada")
    await (await practise(ada)).play(WINNING_LINE[:3], "keys")
    await finish(ada)
    await button(ada, "Beat my run").click()
    link = await ada.get_by_label("Challenge link").input_value()

    ben = await browser(link, phone=True)
    await expect(heading(ben, "Can you beat Ada?")).to_be_visible()
    await expect(ben.get_by_text("3 cards in")).to_be_visible()
    await expect(ben.get_by_text("This run was practice")).to_be_visible()
    await expect(ben.locator(".card, a[href*=replay]")).to_have_count(0)
    await ben.get_by_label("Your name").fill("Ben")
    await button(ben, "Race the ghost").tap()
    await Table(ben).play(WINNING_LINE[:2], "touch tap")
    await ben.go_back()
    await button(ben, "Resume your attempt").tap()
    await Table(ben).wait_for_seq(2)
    await Table(ben).play(WINNING_LINE[2:4], "touch tap")
    await finish(ben)
    await ben.get_by_role("link", name="See the challenge").tap()

    await ada.get_by_role("link", name="Open the challenge").click()
    stranger = await browser(link)
    for page, replays in ((ada, 1), (ben, 1), (stranger, 0)):
        await expect(attempts(page)).to_contain_text(["Beat it4 cards in"])
        await expect(attempts(page)).to_contain_text(["Ben"])
        await expect(attempts(page).get_by_role("link", name="Replay")).to_have_count(replays)

    await expect(ada.get_by_text("your attempts aren't listed")).to_be_visible()
    await expect(ben.get_by_text("Your first attempt stands")).to_be_visible()

    await attempts(ada).get_by_role("link", name="Replay").click()
    await expect(ada.locator(".tile .tag")).to_have_text(["ghost"])

    cy = await guest("Cy")
    codes = await cy.request("POST", f"/api/challenges/{link.rpartition('/')[2]}/attempt")
    async with cy.join(codes["code"]) as seat:
        await seat.phase("racing")
        await seat.play(*WINNING_LINE[:5])
        await seat.finish()
        record = (await seat.phase("results")).record
    await ben.goto(f"/replay/{record}?review={cy.id}")
    await unfold(ben, "Where the time went")
    await ben.get_by_label("Rival").select_option(label="Ben")
    await expect(ben.locator(".time-splits thead th")).to_have_text(["Cy", "Ben"])


async def test_many_attempts_are_paged_under_their_totals(browser, server, race):
    [ann] = await race("Ann", deck=DECK, practice=True)
    await ann.finish()
    run = {"record": (await ann.phase("results")).record, "player": ann.id}
    challenge = (await ann.client.request("POST", "/api/challenges", **run))["id"]
    async with open_database(server.redis_url) as db:
        for n in range(30):
            await add_rivals_attempt(db, challenge, n, won=n == 0)

    page = await browser(f"{server.url}/challenge/{challenge}")
    await expect(attempts(page)).to_have_count(25)
    await expect(page.get_by_text("1 of 30 beat it")).to_be_visible()
    await button(page, "Next page").click()
    await expect(attempts(page)).to_contain_text([f"Rival {n}" for n in (4, 3, 2, 1, 0)])
    await expect(attempts(page)).to_have_count(5)
