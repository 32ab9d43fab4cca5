"""A group's seasons, honours and ratings, as its matches and its members change."""

import asyncio
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import httpx
import pytest

from canfield_client import Refusal
from canfield_race.features.duties import Cutoff
from canfield_race.features.groups import service as groups
from canfield_race.features.matches.store import GROUP_HISTORY
from canfield_race.features.players import service as players
from canfield_race.features.rounds import prune
from canfield_race.features.seasons import service as seasons
from canfield_race.features.seasons.store import TALLY
from canfield_race.live.store import LOG
from canfield_race.maintenance import restore
from canfield_race.maintenance.backup import back_up
from canfield_race.maintenance.backup_file import Backup
from canfield_race.storage.database import open_database
from canfield_race.wire.players import NewPlayer
from tests import moderating
from tests.clubs import Club
from tests.jobs import jobs_done
from tests.redises import Cluster
from tests.sockets import eventually
from tests.workbooks import read_csv, read_workbook


@pytest.fixture
async def people(guest):
    return [await guest(name) for name in ("Ann", "Bob", "Cy")]


def points(season):
    return [(row["name"], row["points"]) for row in season["table"]]


def champions(season):
    return [[each["name"] for each in honour["champions"]] for honour in season["honours"]]


async def test_members_points_add_up_and_a_guests_count_once_they_join(db, people):
    ann, bob, cy = people
    club = await Club.of(ann, bob)
    await club.play(db, cy, ann, bob, rounds=1)
    await club.play(db, bob, ann)
    await club.play(db, bob, cy, ann)
    season = await club.season()
    assert (season["number"], season["matches"], season["closed_at"]) == (1, 3, None)
    assert points(season) == [("Bob", 6), ("Ann", 4)]
    facts = ("rank", "previous_rank", "cards", "wins", "matches", "titles")
    assert [season["table"][0][fact] for fact in facts] == [1, 1, 9, 2, 3, 2]
    assert [each["champions"][0]["name"] for each in season["latest"]] == ["Bob", "Bob", "Cy"]
    best, worst = season["ratings"]
    assert (best["name"], best["matches"]) == ("Bob", 3)
    assert best["rating"] > 1500 > worst["rating"]

    await club.admit(cy)
    await club.ask("DELETE", f"/members/{bob.id}", bob)
    season = await club.season()
    assert points(season) == [("Cy", 5), ("Ann", 4)]
    assert [row["previous_rank"] for row in season["table"]] == [2, 1]
    assert season["ratings"][1]["rating"] == worst["rating"]


async def test_closing_happens_once_and_leaves_a_match_under_way_to_the_next_season(db, people):
    ann, bob, cy = people
    club = await Club.of(ann, bob)
    with pytest.raises(Refusal, match="No member has finished a match"):
        await club.close(1)
    await club.play(db, cy, ann, bob)
    night = await club.play(db, bob, ann, rounds=2)
    assert [each["over"] for each in (await club.season())["latest"]] == [False, True]
    with pytest.raises(Refusal, match="Only the group's owner"):
        await club.close(1, by=bob)
    with pytest.raises(Refusal, match="no season 2"):
        await club.close(2)
    first, again = await asyncio.gather(club.close(1), club.close(1))
    assert first == again
    assert (first["leaders"], first["matches"]) == ([ann.id], 1)

    await night.record(night.race({bob.id: 4, ann.id: 2}))
    await club.close(1)
    await club.admit(cy)  # Cy had the most points, but as a guest.
    season = await club.season()
    assert (season["number"], points(season)) == (2, [("Bob", 4), ("Ann", 2)])
    assert champions(season) == [["Ann"]]
    assert points(await club.season(1)) == [("Ann", 2), ("Bob", 1)]


async def test_an_abandoned_match_counts_once_its_room_has_expired(db, people):
    ann, bob, _ = people
    club = await Club.of(ann, bob)
    night = await club.play(db, bob, ann, rounds=3)
    assert points(await club.season()) == []
    await db.keyspace.delete(LOG(night.room.code))
    assert points(await club.season()) == [("Bob", 2), ("Ann", 1)]


async def test_honours_follow_a_rename_a_strike_a_ban_and_a_deletion(server, db, people, redis):
    ann, bob, cy = people
    club = await Club.of(ann, bob, cy)
    night = await club.play(db, bob, ann)
    await club.close(1)
    await club.play(db, cy, ann)
    await bob.request("PATCH", "/api/players/me", name="Robert")
    before = await club.season()
    assert champions(before) == [["Robert"]]
    [own] = (await bob.request("GET", "/api/players/me/export"))["standings"]
    assert [(s["season"], s["champion"], s["row"]["points"]) for s in own["seasons"]] == [
        (1, True, 2)
    ]

    for amend in (
        lambda on: moderating.set_struck(db, bob.id, night.room.round.deal.id, on),
        lambda on: moderating.set_banned(db, bob.id, on),
    ):
        await amend(True)
        season = await club.season()
        assert champions(season) == [["Ann"]]
        assert [each["name"] for each in season["ratings"]] == ["Cy", "Ann"]
        await amend(False)
        assert await club.season() == before

    await bob.request("DELETE", "/api/players/me")
    await jobs_done(server.redis_url)
    season = await club.season()
    assert champions(season) == [["Anonymous"]]
    assert season["ratings"][-1]["rating"] == before["ratings"][-1]["rating"]
    stored = await redis.hgetall(GROUP_HISTORY(club.id)), await redis.hgetall(TALLY(club.id))
    assert bob.id not in str([season, await club.season(1), stored])

    for member in (cy, ann):
        await club.ask("DELETE", f"/members/{member.id}", member)
    await night.record()

    async def nothing_is_left():
        return await redis.keys(f"*group:{club.id}*") == []

    await eventually(nothing_is_left)


async def test_the_spreadsheet_keeps_names_as_text(db, guest):
    ann, bob = await guest("=1+1"), await guest('李, "Bo"')
    club = await Club.of(ann, bob)
    await club.play(db, ann, bob)
    await club.close(1)
    async with httpx.AsyncClient(headers={"Authorization": f"Bearer {bob.token}"}) as http:
        sheet = await http.get(f"{bob.url}{club.path}/season.csv?number=1")
        book = await http.get(f"{bob.url}{club.path}/season.xlsx?number=1")
    rows = read_workbook(book.content)
    assert [(row["Name"], row["Points"], row["Champion"]) for row in rows] == [
        ("=1+1", 2, "yes"),
        ('李, "Bo"', 1, None),
    ]
    rows = read_csv(sheet.content)
    assert list(rows[0]) == [
        *("Rank", "Name", "Points", "Cards", "Seconds", "Rounds won", "Matches", "Matches won"),
        *("Champion", "Rating today", "Player id", "Tag", "Program"),
    ]
    assert [(row["Name"], row["Points"], row["Champion"]) for row in rows] == [
        ("'=1+1", "2", "yes"),
        ('李, "Bo"', "1", ""),
    ]


async def test_a_backup_restores_to_a_cluster_and_retention_names_no_wrong_champion(
    outside, start_redis, tmp_path
):
    async with open_database(outside.url) as db:
        ann, bob = [await players.welcome(db, NewPlayer(name=name)) for name in ("Ann", "Bob")]
        club = Club()
        club.id = (group := await groups.create(db, ann.id, "Tea")).id
        group = await groups.admit(db, bob.id, group)
        first = datetime.fromtimestamp((await club.play(db, ann, bob)).now / 1000, UTC).date()
        club.latest += 3 * 86_400_000
        await club.play(db, bob, ann)
        await seasons.close(db, group, ann.id, 1)
        await club.play(db, ann, bob)
        before = await seasons.show(db, group)
        await back_up(db, tmp_path / "backup")

    async with open_database(Cluster(start_redis).url) as db:
        with (tmp_path / "backup").open(encoding="utf-8") as file:
            await restore.restore(db, restore.Plan(Backup(file)))
        assert await seasons.show(db, group) == before
        await prune(db, Cutoff(first + timedelta(2), ZoneInfo("UTC")))
        after = await seasons.show(db, group)
        assert (len(before.honours), after.honours) == (1, ())
        assert (after.number, after.table) == (2, before.table)
        assert [each.matches for each in after.ratings] == [2, 2]
