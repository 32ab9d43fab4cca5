"""A group's running tally: when it is added to, and when it is added up again.

No server runs here, so a job runs only when a test runs it.
"""

import asyncio
from datetime import UTC, datetime
from random import Random
from zoneinfo import ZoneInfo

import pytest

from canfield_race.features.duties import Cutoff, GroupChanged
from canfield_race.features.groups import service as groups
from canfield_race.features.matches import duties as match_duties
from canfield_race.features.matches.store import MatchStore
from canfield_race.features.players import service as players
from canfield_race.features.players.store import PlayerStore
from canfield_race.features.seasons import duties
from canfield_race.features.seasons import service as seasons
from canfield_race.features.seasons.rules import GroupTally
from canfield_race.features.seasons.store import TALLY, SeasonStore
from canfield_race.storage.database import open_database
from canfield_race.storage.jobs import DUE
from canfield_race.wire.players import NewPlayer
from tests import moderating
from tests.clubs import Club


@pytest.fixture
async def db(start_redis):
    async with open_database(start_redis().url) as db:
        yield db


@pytest.fixture
async def club(db):
    """Ann, Bob and Cy, who have played eight matches."""
    club = Club()
    club.people = [await players.welcome(db, NewPlayer(name=n)) for n in ("Ann", "Bob", "Cy")]
    club.group = await groups.create(db, club.people[0].id, "Tea")
    for member in club.people:
        club.group = await groups.admit(db, member.id, club.group)
    club.id, dice = club.group.id, Random(0)
    club.nights = [await club.play(db, *dice.sample(club.people, 3)) for _ in range(8)]
    await run_job(db, club)
    return club


@pytest.fixture
def added(club, monkeypatch):
    """The id of each match that is added to a tally from now on."""
    ids, after = [], GroupTally.after

    def noted(tally, outcome, number):
        ids.append(outcome.id)
        return after(tally, outcome, number)

    monkeypatch.setattr(GroupTally, "after", noted)
    return ids


async def run_job(db, club):
    await duties.follow_change(db, None, GroupChanged(club.id))


async def strike(db, night, player, struck=True):
    await moderating.set_struck(db, player.id, night.room.round.deal.id, struck)


async def checked(db, club):
    """The open season, once every season is known to be what adding up afresh gives."""

    async def all_seasons():
        latest = await seasons.show(db, club.group)
        return [latest, *[await seasons.show(db, club.group, h.season) for h in latest.honours]]

    kept = await all_seasons()
    await db.redis.call("RENAME", TALLY(club.id), "aside")
    assert await all_seasons() == kept
    await db.redis.call("RENAME", "aside", TALLY(club.id))
    return kept[0]


async def test_the_running_tally_is_always_the_same_as_a_fresh_one(db, club):
    dice, seen = Random(1), set()
    for turn in range(24):
        night, player = dice.choice(club.nights), dice.choice(club.people)
        match turn % 6:
            case 0 | 1 | 2:
                club.nights.append(await club.play(db, *dice.sample(club.people, 2)))
            case 3 if player.id in night.room.round.runs:
                await strike(db, night, player)
            case 3:
                await night.record()
            case 4:
                await moderating.set_banned(db, club.people[1].id, turn % 12 == 4)
            case 5:
                await seasons.close(db, club.group, club.group.owner, turn // 6 + 1)
        seen.add((await checked(db, club)).model_dump_json())
    assert len(seen) >= 20


async def test_a_new_match_and_its_repeated_save_leave_older_matches_unread(db, club, added):
    older = {each.id for each in (await SeasonStore(db).history(club.id)).matches[:5]}
    night = await club.play(db, *club.people)
    await run_job(db, club)
    await night.record()
    assert (await seasons.show(db, club.group)).matches == 9
    assert older.isdisjoint(added)


async def test_matches_count_while_an_earlier_one_is_unfinished_and_after_it(db, club):
    ann, bob, cy = club.people
    long = await club.play(db, ann, bob, rounds=2)
    for _ in range(5):
        await club.play(db, cy, bob)
    assert (await checked(db, club)).matches == 13
    await seasons.close(db, club.group, ann.id, 1)
    await long.record(long.race({ann.id: 4, bob.id: 2}))
    season = await checked(db, club)
    assert (season.number, season.matches, season.honours[0].matches) == (2, 1, 13)
    assert [(row.name, row.points) for row in season.table] == [("Ann", 4), ("Bob", 2)]


async def test_a_deletion_queues_one_job_and_all_readers_share_one_count(db, club, added):
    ann, bob, _ = club.people
    [oldest, *_] = (await SeasonStore(db).history(club.id)).matches
    before = await seasons.ratings(db, club.group)
    await db.keyspace.delete(DUE())
    await PlayerStore(db).mark_deleted(bob.id)
    await match_duties.erase(db, bob.id, await PlayerStore(db).alias(bob.id))
    assert await db.redis.call("ZCARD", DUE()) == 1

    # "Race now" doesn't wait for the count.
    assert await seasons.ratings(db, club.group) == before
    assert oldest.id not in added
    await asyncio.gather(run_job(db, club), *(seasons.show(db, club.group) for _ in range(3)))
    assert added.count(oldest.id) == 1
    assert bob.id not in str(await db.keyspace.rows(TALLY(club.id)))
    assert (await seasons.ratings(db, club.group))[ann.id] == before[ann.id]


async def test_ratings_include_a_new_match_before_its_job_has_run(db, club):
    before = await seasons.ratings(db, club.group)
    await club.play(db, *club.people)
    given = await seasons.ratings(db, club.group)
    assert given == {each.player: each.rating for each in (await checked(db, club)).ratings}
    assert given != before


async def test_during_a_recount_ratings_are_those_from_before_the_change(db, club):
    before = await seasons.ratings(db, club.group)
    await moderating.set_banned(db, club.people[1].id, True)
    assert await seasons.ratings(db, club.group) == before
    await run_job(db, club)
    assert await seasons.ratings(db, club.group) != before


async def test_a_retention_takes_old_matches_out_of_the_tally(db, club):
    club.latest += 3 * 86_400_000
    await club.play(db, *club.people)
    await run_job(db, club)
    day = datetime.fromtimestamp(club.latest / 1000, UTC).date()
    await match_duties.prune(db, Cutoff(day, ZoneInfo("UTC")))
    season = await checked(db, club)
    assert (season.matches, [each.matches for each in season.ratings]) == (1, [1, 1, 1])


@pytest.mark.parametrize("step", [(SeasonStore, "replace_tally"), (MatchStore, "forget_changes")])
async def test_a_count_that_crashes_is_made_again(db, club, monkeypatch, step):
    before = await checked(db, club)
    await strike(db, club.nights[0], club.people[0])

    async def crash(*_):
        raise ConnectionError

    with monkeypatch.context() as patch, pytest.raises(ConnectionError):  # noqa: PT012
        patch.setattr(*step, crash)
        await run_job(db, club)
    await run_job(db, club)
    assert await MatchStore(db).changes(club.id) == {}
    assert await checked(db, club) != before


@pytest.mark.parametrize("counted_elsewhere", [False, True])
async def test_a_change_during_a_count_is_not_lost(db, club, monkeypatch, counted_elsewhere):
    before, replace_tally = await checked(db, club), SeasonStore.replace_tally
    await strike(db, club.nights[0], club.people[0])

    async def overtaken(*arguments):
        monkeypatch.undo()
        await strike(db, club.nights[0], club.people[0], struck=False)
        if counted_elsewhere:
            seasons._adding_up.clear()  # Another process has locks of its own.
            await run_job(db, club)
        return await replace_tally(*arguments)

    monkeypatch.setattr(SeasonStore, "replace_tally", overtaken)
    await run_job(db, club)
    assert await checked(db, club) == before
