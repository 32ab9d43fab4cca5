"""A tour of every page, state and dialog.

axe-core finds nothing serious in the light theme or the dark. In a made-up language, no text stays
English or overflows a narrow phone.

The home page and the daily show whoever else has played on the server, and a name can't be told
from text that was left in English. So a test that visits them has a server of its own.
"""

from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from playwright.async_api import expect

from canfield_client import Client
from canfield_race.storage.database import open_database
from canfield_race.wire import limits
from canfield_race.wire.from_client import EndRound, HandOver, Say
from tests.admins import make_admin
from tests.browser.pages import (
    button,
    confirm,
    entry,
    finish,
    heading,
    open_room,
    seat,
    signed_in,
    stored_moves,
    unfold_all,
    visitor,
)
from tests.browser.pseudo import language_faults
from tests.browser.table import Table
from tests.clubs import Club
from tests.daily import WEDNESDAY, form_group, play_daily
from tests.games import DECK, WINNING_LINE, line_to
from tests.jobs import jobs_done
from tests.matches import Night
from tests.servers import admin

AXE = Path(__file__).parents[2] / "client/web/node_modules/axe-core/axe.min.js"

# A theme changes nothing but colours, so the dark one is checked for those alone.
VIOLATIONS = """async () => {
  const found = [];
  const colours = { runOnly: ["color-contrast", "link-in-text-block"] };
  for (const [theme, rules] of [["dark", colours], ["light", {}]]) {
    document.documentElement.dataset.theme = theme;
    const { violations } = await axe.run({ resultTypes: ["violations"], preload: false, ...rules });
    for (const { id, impact, nodes } of violations)
      if (impact === "serious" || impact === "critical")
        found.push(...nodes.map((node) => `${theme}, ${id}: ${node.html} ${node.failureSummary}`));
  }
  return found;
}"""

COUNT_REQUESTS = """{
  const { fetch } = window;
  window.unanswered = 0;
  window.fetch = (...call) => (unanswered++, fetch(...call).finally(() => unanswered--));
}"""
LOADED = "() => !unanswered && !document.querySelector('.loading, [aria-busy=true]')"


@pytest.fixture
def browser(browser):
    """Its pages count their requests, so that an audit can wait for all that a page will show."""

    async def new_browser(path="/", **options):
        page = await browser(None, **options)
        await page.add_init_script(COUNT_REQUESTS)
        if path:
            await page.goto(path)
        return page

    return new_browser


@pytest.fixture
def audit():
    """Checks a page once it shows ``sign``. The test fails at its end, with every finding."""
    findings = []

    async def check(page, sign):
        await expect(sign.first).to_be_visible()
        await page.wait_for_function(LOADED)
        await unfold_all(page)
        await page.wait_for_function(LOADED)
        if await page.evaluate("!window.axe"):
            await page.evaluate(AXE.read_text())
        findings.extend(f"{sign}: {found}" for found in await page.evaluate(VIOLATIONS))
        findings.extend(f"{page.url}: {found}" for found in await language_faults(page))

    yield check
    assert not findings, "\n".join(findings)


async def audit_dialog(audit, page, opener):
    await page.get_by_role("button", name=opener).first.click()
    await audit(page, page.get_by_role("dialog"))
    await page.keyboard.press("Escape")
    await expect(page.locator("dialog")).to_have_count(0)


async def test_the_pages_that_a_stranger_sees(browser, race, server_at, audit):
    server = server_at(f"{WEDNESDAY}T12:00:00Z")
    page = await browser(on=server)
    await audit(page, page.get_by_role("link", name="The daily deal"))
    for opener in ("Practice", "Options"):
        await audit_dialog(audit, page, opener)
    await page.keyboard.press("?")
    await audit(page, page.get_by_role("dialog"))
    for path in (
        "/learn",
        "/rules",
        "/daily",
        "/groups",
        "/me",
        "/link",
        "/screen",
        "/nowhere",
        "/r/BBB-BBB-BBB",
    ):
        await page.goto(path)
        await audit(page, page.get_by_role("heading", level=1))

    ada, ben = await race("Calm Badger", "Lucky Heron", on=server, deck=DECK, public=True)
    await ada.play(*line_to(4))
    for racer in (ada, ben):
        await racer.finish()
    await ada.phase("results")
    await page.goto("/")
    await page.get_by_role("region", name="Recent races").scroll_into_view_if_needed()
    await audit(page, page.locator(".rerun .card"))


async def test_the_door_of_a_private_server(browser, private, audit):
    page = await browser("/r/BBB-BBB-BBB", on=private, phone=True)
    await audit(page, page.get_by_role("alert"))
    await audit_dialog(audit, page, "Played here before?")


async def test_a_room_from_its_lobby_to_its_results(browser, guest, stack, audit):
    page = await signed_in(browser, await guest("Swift Otter"), phone=True)
    code = await open_room(page, deck=DECK, watch="after", bots=[{}, {}])
    rival = await stack.enter_async_context((await guest("Lucky Heron")).join(code))
    await rival.send(Say(text="Good luck!"))
    await audit(page, seat(page, "Lucky Heron"))
    for opener in ("Change settings", "Add a bot", "Spectators", "Manage"):
        await audit_dialog(audit, page, opener)
    await button(page, "Start the race").click()
    await rival.phase("racing")
    await Table(page).play(line_to(4), "touch tap")
    await rival.play(*line_to(9))
    await audit(page, Table(page).surface)
    for opener in ("Menu", "Chat", "Finish"):
        await audit_dialog(audit, page, opener)
    await finish(page)
    await audit(page, button(page, "Watch the others"))
    await button(page, "Watch the others").click()
    await audit(page, page.locator(".lane"))
    await rival.finish()
    await expect(button(page, "Make a recovery key")).to_be_visible()
    await audit(page, button(page, "Rematch"))
    await audit_dialog(audit, page, "Beat my run")


async def test_a_match_from_its_door_to_its_podium(browser, room, audit):
    (ann,) = await room("Calm Badger", deck=DECK, rounds=3, teams=2, name="Tea and cards")
    page = await browser(f"/r/{ann.code}", phone=True, skip_name=False)
    await audit(page, page.get_by_label("Your name"))
    await page.get_by_label("Your name").fill("Swift Otter")
    await button(page, "Take a seat").click()
    await button(page, "Change your name or emoji").click()
    await button(page, "🦊").click()
    await audit(page, page.get_by_role("button", name="🦊", pressed=True))
    await confirm(page, "Close")
    await expect(page.locator(".avatar", has_text="🦊")).to_be_visible()
    await button(page, "Sit out").click()
    await ann.until(lambda: ann.room.lobby.seats[-1].sitting_out)
    await ann.start()
    await ann.send(HandOver(player=ann.room.lobby.seats[-1].player))
    await ann.phase("racing")
    await audit_dialog(audit, page, "End the round")
    await ann.play(*line_to(4))
    await ann.client.request("PUT", "/api/players/me/emoji", emoji="🐸")
    await expect(page.locator(".standings .mark", has_text="🐸")).to_be_visible()
    await ann.finish()
    await button(page, "Hold").click()
    await audit(page, page.get_by_role("table", name="Match table"))
    await page.get_by_role("button", name="More:").click()
    await audit(page, page.get_by_label("Extra cards for Calm Badger"))
    await confirm(page, "Close")
    await button(page, "End the match").click()
    await confirm(page, "End it")
    await audit(page, page.get_by_role("img", name="Champion"))
    await page.goto(f"/watch/{ann.room.watch_code}")
    await audit(page, page.get_by_role("table", name="Team table"))


async def test_a_race_watched_replayed_reviewed_and_challenged(browser, room, audit):
    ada, ben = await room("Calm Badger", "Lucky Heron", deck=DECK)
    page = await browser(f"/watch/{ada.room.watch_code}")
    await audit(page, page.get_by_role("list", name="Seated"))
    tv = await browser(f"/screen/{ada.code}")
    await audit(tv, tv.locator(".big-names"))
    await ada.start()
    for racer, moves in ((ada, WINNING_LINE[:40]), (ben, WINNING_LINE[:8])):
        await racer.phase("racing")
        await racer.play(*moves)
    await audit(page, page.locator('[data-seq="40"]'))
    await page.goto(f"/overlay/{ada.room.watch_code}")
    await audit(page, page.get_by_role("timer"))
    await audit(tv, tv.locator(".lane"))

    for racer in (ada, ben):
        await racer.finish()
    await ada.phase("results")
    await page.goto(f"/watch/{ada.room.watch_code}")
    await audit(page, page.get_by_role("list", name="Podium"))
    await audit(tv, tv.get_by_role("table"))
    record = await ada.client.record(ada.code, 1)
    offer = await ada.client.request("POST", "/api/challenges", record=record.id, player=ada.id)
    for path, sign in (
        (f"/replay/{record.id}", page.get_by_role("slider", name="Playhead")),
        (f"/replay/{record.id}?review={ada.id}", heading(page, "could still be won")),
        (f"/challenge/{offer['id']}", button(page, "Race the ghost")),
    ):
        await page.goto(path)
        await audit(page, sign)


async def test_the_daily_a_group_and_a_profile(server_at, browser, guest, audit):
    server = server_at(f"{WEDNESDAY}T12:00:00Z")
    ann, bob = await guest("Swift Otter", server), await guest("Lucky Heron", server)
    group = await bob.request("POST", "/api/groups", name="Tea and cards")
    await play_daily(server, bob, 12)
    page = await signed_in(browser, ann, f"/join/{group['invitation']}", on=server)
    await audit(page, button(page, "Join the group"))
    await button(page, "Join the group").click()
    await page.get_by_role("heading", level=1).get_by_role("link").click()
    await audit(page, entry(page, "Lucky Heron"))
    await page.goto("/daily")
    await button(page, "Play today's deal").click()
    await audit(page, button(page, "Deal the cards"))
    await button(page, "Deal the cards").click()
    await Table(page).wait_until_playable()
    await finish(page)
    await audit(page, page.get_by_role("region", name="In your groups"))
    await page.goto("/daily")
    for opener in ("Remind me every day", "Share with Tea and cards"):
        await audit_dialog(audit, page, opener)
    await button(page, "React to Lucky Heron").click()
    await audit(page, entry(page, "Swift Otter"))
    await page.goto("/me")
    await audit(page, page.get_by_role("region", name="Past rounds"))
    for opener in ("Link another device", "Make a recovery key"):
        await audit_dialog(audit, page, opener)
    await button(page, "Delete me").click()
    await confirm(page, "Delete for good")
    await audit(page, heading(page, "You have been deleted"))


async def test_a_club(server, browser, guest, audit):
    ann, bob = await guest("Swift Otter"), await guest("Lucky Heron")
    club = await Club.of(ann, bob)
    start = datetime.now(UTC) + timedelta(days=3)  # The countdown has both days and hours.
    night = {"local_start": f"{start:%Y-%m-%dT%H:%M}", "time_zone": "Asia/Tokyo", "weekly": True}
    await club.ask("POST", "/night", **night)
    async with open_database(server.redis_url) as db:
        await club.play(db, ann, bob)
    page = await signed_in(browser, ann, f"/groups/{club.id}", phone=True)
    await audit(page, page.get_by_role("table", name="Season table"))
    for opener in ("Change the night", "Add to calendar"):
        await audit_dialog(audit, page, opener)
    await play_daily(server, ann, 1)
    await play_daily(server, bob, 2)
    await page.goto("/")
    await audit(page, page.get_by_role("region", name="News"))


async def test_a_groups_deal(server, browser, guest, audit):
    ann, bob = await guest("Swift Otter"), await guest("Lucky Heron")
    club = await Club.of(ann, bob)
    page = await signed_in(browser, ann, f"/groups/{club.id}", phone=True)
    await button(page, "Post a deal").click()
    await audit(page, button(page, "Post it"))
    await button(page, "Post it").click()
    await button(page, "Play this deal").click()
    [deal] = (await club.ask(path="/deals"))["deals"]
    codes = await bob.request("POST", f"/api/deals/{deal['id']}/attempt")
    async with bob.join(codes["code"]) as seat:
        await seat.start()
        await button(page, "Deal the cards").click()
        await seat.phase("racing")
        await seat.finish()
    await Table(page).wait_until_playable()
    await finish(page)
    await audit(page, button(page, "Return match"))
    await page.get_by_role("link", name="Watch as one race").click()
    await audit(page, page.get_by_role("link", name="Back to the deal"))


async def test_a_stored_match(server, browser, guest, audit):
    ann, bob = await guest("Swift Otter"), await guest("Lucky Heron")
    async with open_database(server.redis_url) as db:
        night = Night(db, ann.id, bob.id, rounds=1, teams=2)
        await night.record(night.race({ann.id: 3, bob.id: 5}))
    page = await signed_in(browser, ann, f"/match/{night.id}", phone=True)
    await audit(page, page.get_by_role("region", name="Round by round"))


async def test_a_full_room_practice_and_a_ban(server, browser, guest, room, audit):
    host, *_ = await room(*(f"Player {n}" for n in range(limits.SEATS)))
    late = await guest("Late")
    page = await signed_in(browser, late, f"/r/{host.code}")
    await audit(page, heading(page, "This room is full"))
    await host.start()
    await page.get_by_role("link", name="Watch the race").click()
    await audit(page, page.locator(".pack"))
    await open_room(page, deck=DECK, practice=True)
    await audit(page, page.locator('[data-playable="true"]'))
    await admin(server, "ban", late.id)
    await audit(page, heading(page, "You are banned"))


async def test_public_rooms_a_wait_for_rivals_and_a_lost_server(
    browser, start_server, guest, race, audit
):
    server = start_server()
    (host,) = await race("Calm Badger", on=server, public=True)
    page = await signed_in(browser, await guest("Swift Otter", server), "/", on=server)
    await audit(page, page.get_by_role("region", name="Public rooms").get_by_role("figure"))
    await page.get_by_role("button", name="Quick race").click()
    await audit(page, heading(page, "Looking for rivals"))
    await page.goto(f"/r/{host.code}")
    await audit(page, heading(page, "You have a seat in the next round"))
    server.stop()
    await audit(page, page.get_by_text("Reconnecting…"))


async def test_the_admins_players_and_groups(server_at, browser, guest, audit):
    server = server_at(f"{WEDNESDAY}T12:00:00Z", backup_dir="")
    mum, ann = await guest("Calm Badger", server), await guest("Swift Otter", server)
    group = await form_group(mum, ann, name="Tea and cards")
    await play_daily(server, ann, 1)
    await jobs_done(server.redis_url)
    page = await browser("/first-admin", on=server, phone=True)
    await audit(page, button(page, "Become the admin"))
    await admin(server, "grant", mum.id)
    page = await signed_in(browser, mum, on=server, phone=True)
    await page.goto("/admin/server")
    await audit(page, page.get_by_role("link", name="Download a copy"))
    for path in ("", "/log", "/groups", "/players", f"/players/{ann.id}"):
        await page.goto(f"/admin{path}")
        await audit(page, page.get_by_role("listitem"))
    for opener in ("Rename", "Make an admin", "Ban", "Delete"):
        await audit_dialog(audit, page, opener)
    await page.get_by_role("button", name="Sign-in link").click()
    await button(page, "Make the link").click()
    await audit(page, page.get_by_role("img", name="QR code"))
    await page.goto(f"/admin/players/{ann.id}/merge-{mum.id}")
    await audit(page, button(page, "Merge for good"))
    for path, opener in (
        (f"players/{ann.id}/results", "Strike"),
        (f"groups/{group['id']}", "Make owner"),
    ):
        await page.goto(f"/admin/{path}")
        await audit(page, button(page, opener))
        await audit_dialog(audit, page, opener)


async def test_the_admins_door_and_reports(server_at, browser, stack, audit):
    server = server_at(f"{WEDNESDAY}T12:00:00Z", passphrase="plum jam")
    mum, ann = [await stack.enter_async_context(Client(server.url)) for _ in range(2)]
    await make_admin(server, (await mum.become_guest("Calm Badger", passphrase="plum jam")).id)
    group = await form_group(mum, name="Tea and cards")
    player = (await ann.become_guest("Swift Otter", invitation=group["invitation"])).id
    await ann.request("POST", f"/api/invitations/{group['invitation']}")
    record = await play_daily(server, ann, 3)
    await mum.request("POST", "/api/reports", player=player, record=record)
    page = await signed_in(browser, mum, "/daily", on=server, phone=True)
    await audit_dialog(audit, page, "Swift Otter")
    await page.get_by_role("link", name="1 report is waiting").click()
    await audit(page, page.get_by_role("link", name="Their result"))
    await page.get_by_role("link", name="Their result").click()
    await audit_dialog(audit, page, "Dismiss the report")
    await page.goto("/admin/door")
    await audit(page, page.get_by_role("listitem"))
    for opener in ("End all invitations", "Stop the passphrase"):
        await audit_dialog(audit, page, opener)
    for way in ("invitations", "passphrase"):
        await mum.request("DELETE", f"/api/admin/door/{way}")
    await page.reload()
    await audit(page, page.get_by_text("The passphrase is stopped"))
    await page.goto(f"/groups/{group['id']}")
    await audit(page, button(page, "Make a new link"))


async def test_a_racer_plays_their_deal_out_and_is_called_back(browser, room, audit):
    (ada,) = await room("Calm Badger", deck=DECK)
    ben = await visitor(browser, "Swift Otter", f"/r/{ada.code}", phone=True)
    await expect(seat(ben, "Swift Otter")).to_be_visible()
    await ada.start()
    table, takes = Table(ben), [i for i, move in enumerate(WINNING_LINE) if move[0] == "r"]
    await table.play(WINNING_LINE[:2])
    board = await table.board()
    await ada.send(EndRound())

    await button(ben, "Play your deal out").tap(timeout=60_000)
    await table.wait_for_seq(2)
    assert await table.board() == board
    await table.play(WINNING_LINE[2 : takes[1] + 1])
    await ada.until(lambda: ada.room.lobby.seats[1].playing_on)
    await audit(ben, heading(ben, "Playing on"))
    await ben.reload()
    await table.wait_for_seq(takes[1] + 1)
    assert await stored_moves(ben, ada.code, run=1) == WINNING_LINE[:2]

    await ada.start()
    await expect(heading(ben, "Round 2")).to_be_attached()
    await table.wait_until_playable()
