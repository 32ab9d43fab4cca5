"""A match with head starts, from the lopsided round that suggests them to the TV's podium."""

import pytest
from playwright.async_api import expect

from canfield_client import Refusal
from canfield_race.live.store import LOG
from canfield_race.room import codec
from canfield_race.room.events import DealChosen
from tests.browser.pages import button, finish, heading, open_room, signed_in, standing
from tests.browser.table import Table
from tests.games import DRAWS, line_to


async def winning_line(redis, code):
    """That of the room's latest deal, which only its log holds."""
    log = [each for _, row in await redis.xrange(LOG(code)) for each in codec.decode(row["events"])]
    return [event.deal.proof for event in log if isinstance(event, DealChosen)][-1]


async def test_the_slowest_wins_a_match_with_a_head_start(browser, guest, stack, redis):
    gran, quick = await guest("Gran"), await guest("Ada")
    page = await signed_in(browser, gran, phone=True)
    code, table = await open_room(page, rounds=2), Table(page)
    tv = await browser(f"/screen/{code}")
    ada = await stack.enter_async_context(quick.join(code))
    await button(page, "Start the match").click()
    await ada.phase("racing")
    await ada.play(*line_to(3, await winning_line(redis, code)), *DRAWS * 12)
    await ada.finish()
    await table.play(DRAWS, by="keys")
    await finish(page)

    await expect(page.get_by_text("That round was lopsided.")).to_be_visible()
    await page.get_by_role("checkbox", name="Head starts").click()
    await expect(page.get_by_text("Head starts next round Gran")).to_be_visible()
    await button(page, "Start now").click()
    await ada.until(lambda: (ada.room.round, ada.room.phase) == (2, "racing"))
    [percent] = [place.head_start for place in ada.room.standings if place.player == gran.id]
    line = await winning_line(redis, code)
    given = len(line) * percent // 100
    await table.wait_for_seq(given)
    await expect(tv.locator(".lane", has_text="Gran")).to_contain_text(f"{percent}%")
    assert (ada.room.moves, ada.room.inherited) == ((), 0)

    next_card = next(n for n, move in enumerate(line) if n >= given and move.endswith("f"))
    await table.play(line[given : next_card + 1], by="keys")
    await ada.finish()
    await finish(page)
    await expect(heading(tv, "Gran is the champion")).to_be_visible()
    await expect(tv.get_by_role("list", name="Podium")).to_contain_text("Gran")
    await expect(standing(page, "Gran")).to_contain_text(f"Head start »{percent}%")
    await expect(button(page, "Beat my run")).to_have_count(0)
    record = (await ada.phase("results")).record
    with pytest.raises(Refusal, match="head start"):
        await gran.request("POST", "/api/challenges", record=record, player=gran.id)
