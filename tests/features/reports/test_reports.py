"""Reporting a name or a daily, and what becomes of the report."""

import asyncio
import json
from datetime import date, timedelta
from types import SimpleNamespace
from zoneinfo import ZoneInfo

import pytest

from canfield_client import Refusal
from canfield_race.features.duties import Cutoff
from canfield_race.features.players.store import PLAYER, PlayerStore
from canfield_race.features.reports import duties
from canfield_race.features.reports import service as reports
from canfield_race.features.reports.store import ReportStore
from canfield_race.storage import random_id
from canfield_race.storage.database import open_database
from canfield_race.wire import errors, limits
from canfield_race.wire.players import Player
from canfield_race.wire.reports import NewReport
from tests import moderating
from tests.daily import play_daily
from tests.jobs import jobs_done


@pytest.fixture
async def club(server, guest, db):
    """Ann is an admin. Bob and Cy have reported Eve's name, and Bob her daily too."""
    ann, bob, cy, eve = [await guest(name) for name in ("Ann", "Bob", "Cy", "Eve")]
    await PlayerStore(db).update(ann.id, admin=1)
    record = await play_daily(server, eve, 1)
    await jobs_done(server.redis_url)
    for reporter, about in ((bob, None), (bob, None), (cy, None), (bob, record)):
        await reporter.request("POST", "/api/reports", player=eve.id, record=about)

    async def waiting(*fields):
        listed = (await ann.request("GET", "/api/admin/reports"))["reports"]
        return [tuple(map(each.get, fields)) for each in listed if each["player"] == eve.id]

    return SimpleNamespace(ann=ann, bob=bob, cy=cy, eve=eve, record=record, waiting=waiting)


async def test_repeats_join_and_no_answer_names_a_reporter_or_shows_a_card(club, db):
    assert await club.waiting("record", "reporters") == [(None, 2), (club.record, 1)]
    sealed = await club.ann.request("GET", f"/api/records/{club.record}")
    assert (sealed["deck"], sealed["opening"], sealed["runs"]) == (None, None, [])

    await PlayerStore(db).update(club.eve.id, admin=1)
    for path in ("/api/players/me/export", "/api/admin/reports", "/api/admin/log"):
        told = json.dumps(await club.eve.request("GET", path))
        assert club.bob.id not in told
        assert club.cy.id not in told
    export = await club.cy.request("GET", "/api/players/me/export")
    assert export["reports"] == [{"player": club.eve.id, "record": None}]


async def test_only_another_players_name_or_own_daily_can_be_reported(club):
    for about, code in (
        ({"player": club.bob.id}, "own_report"),
        ({"player": "bot-1"}, "no_such_player"),
        ({"player": club.cy.id, "record": club.record}, "no_such_daily"),
        ({"player": club.eve.id, "record": ""}, "no_such_record"),
    ):
        with pytest.raises(Refusal) as refused:
            await club.bob.request("POST", "/api/reports", **about)
        assert refused.value.code == code


async def test_a_strike_or_a_dismissal_closes_a_report_and_a_new_name_does_not(club, db):
    await club.eve.request("PATCH", "/api/players/me", name="Angel")
    await moderating.set_struck(db, club.eve.id, club.record, True)
    [(report, name, renamed)] = await club.waiting("id", "name", "renamed")
    assert (name, renamed) == ("Angel", True)
    for _ in range(2):
        await club.ann.request("DELETE", f"/api/admin/reports/{report}")
    assert await club.waiting() == []
    deeds = (await club.ann.request("GET", "/api/admin/log"))["deeds"]
    own = [deed for deed in deeds if deed["by"] and deed["by"]["player"] == club.ann.id]
    assert [deed["action"] for deed in own] == ["close_report"]


async def test_reports_go_with_a_deleted_reporter_and_with_a_banned_player(club, server, db):
    await club.bob.request("DELETE", "/api/players/me")
    await jobs_done(server.redis_url)
    assert await club.waiting("record", "reporters") == [(None, 1)]
    await moderating.set_banned(db, club.eve.id, True)
    assert await club.waiting() == []


async def test_reports_are_bounded_and_go_with_retention_or_an_expired_guest(outside, stack):
    db = await stack.enter_async_context(open_database(outside.url))
    ids = [random_id() for _ in range(limits.REPORTS + 2)]
    for each in ids:
        await PlayerStore(db).create(Player(id=each, name="Eve"))

    async def report(about, by=None):
        try:
            await reports.make(db, by or random_id(), NewReport(player=about))
        except errors.Refusal as refusal:
            return refusal.code
        return None

    pest = random_id()
    answers = [await report(ids[0], pest) for _ in range(limits.REPORTS_PER_DAY + 1)]
    assert answers == [None] * limits.REPORTS_PER_DAY + ["rate_limited"]
    assert (await asyncio.gather(*map(report, ids))).count("too_many_reports") == 2
    assert not any([await report(ids[0]) for _ in range(limits.REPORTERS)])
    assert (await reports.waiting(db))[0].reporters == limits.REPORTERS

    await db.redis.call("DEL", PLAYER(ids[0]))
    assert len(await reports.waiting(db)) == limits.REPORTS - 1
    for days, left in ((-2, limits.REPORTS - 1), (2, 0)):
        await duties.prune(db, Cutoff(date.today() + timedelta(days), ZoneInfo("UTC")))
        assert len(await ReportStore(db).waiting()) == left
