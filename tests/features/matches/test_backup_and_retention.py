"""Matches in a backup, a restore and a retention."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from canfield_race.features.duties import Cutoff
from canfield_race.features.matches import service as matches
from canfield_race.features.players import service as players
from canfield_race.features.players.store import PLAYER
from canfield_race.features.rounds import prune
from canfield_race.maintenance import restore
from canfield_race.maintenance.backup import back_up
from canfield_race.maintenance.backup_file import Backup
from canfield_race.storage.database import open_database
from canfield_race.wire.from_client import EndMatch
from canfield_race.wire.players import NewPlayer
from tests import moderating
from tests.games import line_to
from tests.matches import Night
from tests.redises import Cluster


@pytest.fixture
async def db(outside):
    async with open_database(outside.url) as db:
        yield db


@pytest.fixture
async def ids(db):
    return [(await players.welcome(db, NewPlayer(name=name))).id for name in ("Ann", "Bob")]


async def test_a_restore_to_a_cluster_keeps_strikes_and_stores_what_only_the_rooms_held(
    db, ids, start_redis, tmp_path
):
    ann, bob = ids
    racing, ended = Night(db, ann, bob, rounds=2), Night(db, ann, bob, rounds=2)
    for night in (racing, ended):
        await night.record(night.race({ann: 3, bob: 2}))
    await moderating.set_struck(db, ann, racing.room.round.deal.id, True)
    racing.deal().play(bob, *line_to(4))
    racing.play(ann, "d")
    ended.say(ann, EndMatch())
    for night in (racing, ended):
        await night.leave_a_log()
    await back_up(db, tmp_path / "backup")

    async with open_database(Cluster(start_redis).url) as restored:
        with (tmp_path / "backup").open(encoding="utf-8") as file:
            await restore.restore(restored, restore.Plan(Backup(file)))
        match = await matches.report(restored, racing.id)
        assert (match.table[0].name, match.table[0].by_round) == ("Bob", (1, 2))
        assert (await matches.report(restored, ended.id)).champions == (ann,)
        assert (await matches.page(restored, bob, 0, 9)).total == 2
        assert (await matches.with_round(restored, bob, match.records[0])).total == 1


async def test_a_retention_removes_a_match_with_its_last_round(db, ids, outside):
    ann, bob = ids
    night = Night(db, ann, bob, rounds=2)
    first = datetime.fromtimestamp(night.now / 1000, UTC).date()
    await night.record(night.race({ann: 3}))
    night.now += 2 * 86_400_000
    await night.record(night.race({bob: 3}))

    await prune(db, Cutoff(first + timedelta(2), ZoneInfo("UTC")))
    assert (await matches.report(db, night.id)).played == 2
    assert (await matches.page(db, ann, 0, 9)).total == 1
    await prune(db, Cutoff(first + timedelta(4), ZoneInfo("UTC")))
    assert outside.client.keys("*match*") == []
    assert outside.client.ttl(PLAYER(ann)) > 0
