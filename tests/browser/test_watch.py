import re

from playwright.async_api import expect

from canfield_race.wire.from_client import Configure
from tests.browser.conftest import MOVING
from tests.browser.pages import button, finish, heading, open_room, standing, visitor
from tests.browser.table import Table, board_of
from tests.games import DECK, WINNING_LINE, played

RECORD_SEQS = """(table) => {
  window.seqs = [];
  new MutationObserver(() => seqs.push(+table.dataset.seq))
    .observe(table, { attributeFilter: ["data-seq"] });
}"""


def board_named(page, name):
    return Table(page, f'.tile:has(.name[title="{name}"])')


async def test_a_third_browser_arrives_mid_race_and_sees_the_racers_own_boards(browser):
    ada = await visitor(browser, "Ada")
    options = {"deck": DECK, "watch": "live"}
    codes = await (await ada.request.post("/api/rooms", data=options)).json()
    await ada.goto(f"/r/{codes['code']}")
    ben = await visitor(browser, "Ben", f"/r/{codes['code']}")
    await expect(ada.get_by_text("Ben", exact=True)).to_be_visible()
    await ada.get_by_role("button", name="Start").click()
    await Table(ada).play(WINNING_LINE[:5], "keys")
    await Table(ben).play("d d u", "keys")

    watcher = await browser(f"/watch/{codes['watch_code']}")
    await board_named(watcher, "Ada").wait_for_seq(5)
    await Table(ada).play(WINNING_LINE[5:8], "keys")
    for page, name, seq in ((ada, "Ada", 8), (ben, "Ben", 3)):
        await board_named(watcher, name).wait_for_seq(seq)
        assert await board_named(watcher, name).board() == await Table(page).board()
    await expect(watcher.get_by_role("timer")).to_have_text(re.compile(r"^[5-8]:\d\d$"))
    assert codes["code"] not in await watcher.content()
    await expect(button(watcher, "Race in the next round")).to_have_count(0)
    assert await watcher.context.cookies() == []


async def test_the_leaders_board_waits_for_the_slowest_racer_and_then_catches_up(browser, race):
    ada, ben = await race("Ada", "Ben", deck=DECK)
    page = await browser(f"/watch/{ada.room.watch_code}", **MOVING)
    board, caption = board_of(page, ada.id), page.locator(f'[data-player="{ada.id}"] figcaption')
    await board.surface.evaluate(RECORD_SEQS)
    line = WINNING_LINE[:24]
    held_at = next(seq for seq, move in enumerate(line) if move.startswith("r"))
    await ada.play(*line)
    await expect(caption).to_contain_text("Waiting for Ben")
    await expect(caption).to_contain_text(f"{played(line).best} cards")
    await expect(caption).to_contain_text(f"{ada.board.reserve_count} in reserve")
    await board.wait_for_seq(held_at)
    assert (await board.board())["reserve_count"] == 13

    await ben.finish()
    await expect(caption).to_contain_text("Catching up")
    await board.wait_for_seq(len(line))
    assert await page.evaluate("seqs") == list(range(1, len(line) + 1))
    assert await board.board() == ada.board.model_dump(mode="json")
    await expect(caption.locator(".tile-hold")).to_have_count(0)

    await ada.finish()
    podium = page.get_by_role("list", name="Podium").get_by_role("listitem")
    await expect(podium).to_have_text([re.compile("^Ada1st"), re.compile("^Ben2nd")])
    await expect(page.get_by_text(f"Won by {played(line).best - 1} cards.")).to_be_visible()


async def test_a_big_room_shows_a_few_boards_and_everybody_on_the_track(browser, race):
    *others, last = await race(*(f"Racer {n}" for n in range(1, 9)), deck=DECK)
    await last.play(*WINNING_LINE[:6])
    page = await browser(f"/watch/{last.room.watch_code}", phone=True)
    await expect(page.locator(".tile")).to_have_attribute("data-player", last.id)
    await expect(page.locator(".pack .mark")).to_have_count(8)
    for place in (".tile", f'.pack [data-player="{last.id}"]'):
        await expect(page.locator(f"{place} .mark")).to_have_attribute("data-mark", "8")

    for racer in (*others, last):
        await racer.finish()
    await last.phase("results")
    for path in (f"/overlay/{last.room.watch_code}", f"/replay/{last.room.record}"):
        await page.goto(path)
        await expect(standing(page, "Racer 8").locator(".mark")).to_have_attribute("data-mark", "8")
    await expect(page.locator('.chart-run:has-text("Racer 8") [data-mark="8"]')).to_be_visible()


async def test_a_locked_room_offers_to_watch_and_a_public_one_offers_a_seat(browser, race):
    (ada,) = await race("Ada", public=True, locked=True)
    page = await browser(f"/r/{ada.code}")
    await page.get_by_role("link", name="Watch the race").click()
    await expect(page.locator(".tile")).to_be_visible()
    await expect(button(page, "Race in the next round")).to_have_count(0)
    await ada.send(Configure(locked=False))
    await button(page, "Race in the next round").click()
    await expect(heading(page, "You have a seat in the next round")).to_be_visible()


async def test_a_spectator_stays_from_the_lobby_through_a_rematch(browser, room):
    ada, ben = await room("Ada", "Ben", deck=DECK, watch="live", bots=[{"pace": "slow"}])
    page = await browser(f"/watch/{ada.room.watch_code}", phone=True, **MOVING)
    await expect(page.get_by_role("list", name="Seated")).to_contain_text("Ben")
    await ada.start()
    await ada.phase("racing")
    await expect(page.locator(".tile .tag")).to_have_text(["bot"])

    # Moves that arrive together are shown one by one.
    await board_of(page, ada.id).surface.evaluate(RECORD_SEQS)
    await ada.play(*WINNING_LINE[:6])
    await board_of(page, ada.id).wait_for_seq(6)
    assert await page.evaluate("seqs") == [1, 2, 3, 4, 5, 6]

    await ben.play(*WINNING_LINE[:20])
    await expect(page.get_by_role("list", name="Commentary")).to_contain_text(
        re.compile("Ben .* lead")
    )
    await button(page, "Follow the action").tap()
    await expect(page.locator(".tile")).to_have_count(1)
    await board_of(page, ben.id).wait_for_seq(20)

    for seat in (ada, ben):
        await seat.finish()
    await expect(heading(page, "Result")).to_be_visible()
    for seat in (ada, ben):
        await seat.ready()
    await ada.until(lambda: (ada.room.round, ada.room.phase) == (2, "racing"))
    await ada.play("d")
    await expect(page.get_by_text("Round 2")).to_be_visible()
    await expect(button(page, "Follow the action")).to_have_attribute("aria-pressed", "true")
    await button(page, "All boards").tap()
    await board_of(page, ada.id).wait_for_seq(1)
    assert await board_of(page, ada.id).board() == ada.board.model_dump(mode="json")


async def test_a_finished_racer_follows_any_board_in_one_tap(browser, guest):
    page = await visitor(browser, "Ada", phone=True)
    code = await open_room(page, deck=DECK, watch="live")
    async with (await guest("Ben")).join(code) as ben, (await guest("Cy")).join(code) as cy:
        await page.get_by_role("button", name="Start").tap()
        await ben.phase("racing")
        await ben.play(*WINNING_LINE[:4])
        await finish(page)
        await button(page, "Watch the others").tap()
        # Ben's board appears under the finger, where a tap at once would be half of a double tap.
        await page.wait_for_timeout(600)

        for seat, tap in ((ben, "Enlarge Ben's board"), (cy, re.compile(r"^Cy \d"))):
            await page.get_by_role("button", name=tap).tap()
            await expect(page.locator(".tile")).to_have_count(1)
            await seat.play("d")
            await board_of(page, seat.room.you).wait_for_seq(seat.run.stored)
            assert await Table(page).board() == seat.board.model_dump(mode="json")


async def test_after_shows_a_track_and_no_card_and_then_the_replay(browser, race):
    ada, ben = await race("Ada", "Ben", deck=DECK, watch="after")
    await ada.play(*WINNING_LINE[:3])
    page = await browser(f"/watch/{ada.room.watch_code}", **MOVING)
    lane = page.locator(f'.lane[data-player="{ben.id}"]')
    await expect(lane).to_contain_text("13 in reserve")

    await ben.play(*WINNING_LINE[:6])
    await expect(lane).to_contain_text("11 in reserve")
    await expect(lane.locator(".lane-runner")).to_have_text("6 cards")
    await expect(page.get_by_text("Ben takes the lead from Ada")).to_be_visible()
    await expect(page.locator(".card")).to_have_count(0)

    for seat in (ada, ben):
        await seat.finish()
    await expect(page.get_by_role("slider", name="Playhead")).to_be_visible()
    await board_of(page, ben.id).wait_for_seq(6)


async def test_a_spectator_becomes_a_guest_only_by_chatting(browser, room):
    (ada,) = await room("Ada")
    page = await browser(f"/watch/{ada.room.watch_code}")
    await page.get_by_label("Message").fill("<b>good luck</b>")
    assert await page.context.cookies() == []
    await page.keyboard.press("Enter")
    await ada.until(lambda: ada.room.chat)
    assert [(line.text, line.spectator) for line in ada.room.chat] == [("<b>good luck</b>", True)]
    await expect(page.get_by_role("log")).to_contain_text("<b>good luck</b>")


async def test_a_spectator_is_told_of_a_lost_server_and_catches_up(browser, race, start_server):
    server = start_server()
    (ada,) = await race("Ada", on=server, practice=True, deck=DECK)
    page = await browser(f"/watch/{ada.room.watch_code}", on=server)
    await Table(page).wait_for_seq(0)
    server.stop()
    await expect(page.get_by_text("Reconnecting")).to_be_visible()
    server.start()
    await ada.play(*WINNING_LINE[:3])
    await Table(page).wait_for_seq(3)
    await expect(page.get_by_text("Reconnecting")).to_have_count(0)


async def test_the_overlay_is_transparent_even_in_a_dark_theme(browser, race):
    (ada,) = await race("Ada", practice=True, deck=DECK)
    page = await browser(f"/overlay/{ada.room.watch_code}", color_scheme="dark")
    await ada.play(*WINNING_LINE[:6])
    await expect(standing(page, "Ada")).to_contain_text("6 of 52 cards")
    await expect(page.get_by_role("timer")).to_be_visible()
    assert ada.code not in await page.content()

    corner = {"clip": {"x": 800, "y": 600, "width": 8, "height": 8}, "omit_background": True}
    blank = await browser(None)
    assert await page.screenshot(**corner) == await blank.screenshot(**corner)
    assert await page.screenshot(**corner) != await blank.screenshot(clip=corner["clip"])


async def test_a_link_that_leads_nowhere_says_so(browser):
    page = await browser(None)
    for name, says in (
        ("watch", "no race to watch"),
        ("replay", "no such replay"),
        ("challenge", "no such challenge"),
    ):
        await page.goto(f"/{name}/0123456789abcdef01234567")
        await expect(heading(page, says)).to_be_visible()
