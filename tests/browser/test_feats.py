"""A racer is told of a personal best and of a streak, as they happen."""

from playwright.async_api import expect

from canfield_race.features.profiles.store import HistoryStore
from canfield_race.storage.database import open_database
from canfield_race.wire.profiles import Result
from tests.browser.pages import button, finish, heading, seat, signed_in
from tests.browser.table import Table
from tests.daily import stored_deal
from tests.games import DECK, line_to


async def won_before(server, player, grade, cards):
    result = Result(
        record="earlier",
        at=1,
        kind="race",
        day=None,
        grade=grade,
        fresh=True,
        cards=cards,
        time_ms=1000,
        rank=1,
        runs=2,
        won=True,
        rivals={},
    )
    async with open_database(server.redis_url) as db:
        await HistoryStore(db).add(player.id, result)


async def test_a_personal_best_is_told_at_the_card_that_makes_it(browser, guest, server):
    ada = await guest("Ada")
    today = await ada.request("GET", "/api/daily")
    await won_before(server, ada, today["grade"], cards=1)
    codes = await ada.request("POST", "/api/daily/attempt")
    page = await signed_in(browser, ada, f"/r/{codes['code']}")
    await button(page, "Deal the cards").click()
    await Table(page).wait_until_playable()
    deal = await stored_deal(server, today["day"])
    await Table(page).play(line_to(2, deal["proof"]), "keys")
    await expect(page.locator(".race-notes")).to_contain_text("A personal best!")
    await finish(page)
    await expect(page.locator(".feats")).to_have_text(
        f"A personal best on {today['grade']} deals, by 1 card."
    )


async def test_a_win_on_a_known_deal_makes_a_streak_but_no_best(browser, room, guest, server):
    [bob], ada = await room("Bob", deck=DECK), await guest("Ada")
    await won_before(server, ada, "easy", cards=1)
    page = await signed_in(browser, ada, f"/r/{bob.code}", phone=True)
    await expect(seat(page, "Ada")).to_be_visible()
    await bob.start()
    await Table(page).play(line_to(2), "touch tap")
    await expect(page.locator(".race-notes")).to_contain_text("You take the lead!")
    await bob.finish()
    await finish(page)
    await expect(heading(page, "You won!")).to_be_visible()
    await expect(page.locator(".feats")).to_have_text("You have won 2 rounds in a row.")
