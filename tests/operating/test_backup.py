import asyncio
import gzip
import os
import subprocess
import sys
from datetime import date
from functools import partial
from random import Random

import pytest
from click.testing import CliRunner
from redis import Redis

from canfield_client import Client, Refusal
from canfield_race.cli import main
from canfield_race.features import moderation
from canfield_race.features.leaderboards.rules import Span
from canfield_race.features.leaderboards.store import BoardStore
from canfield_race.features.matches.store import MATCH
from canfield_race.features.players import service as players
from canfield_race.features.players.store import PlayerStore
from canfield_race.features.players.visit_store import VISITS
from canfield_race.features.profiles.store import RESULTS, HistoryStore
from canfield_race.features.records.store import RECORD, RecordStore
from canfield_race.live.store import LOG
from canfield_race.maintenance.backup import Inconsistent, back_up
from canfield_race.maintenance.backup_file import writing
from canfield_race.maintenance.rooms import open_rooms
from canfield_race.storage.database import open_database
from canfield_race.storage.jobs import DUE
from canfield_race.storage.journal import JOURNAL
from canfield_race.wire.from_client import Configure
from canfield_race.wire.players import NewPlayer
from tests.clubs import Club
from tests.daily import play_daily
from tests.features.players.test_merging import Family
from tests.games import DECK, WINNING_LINE, line_to
from tests.jobs import jobs_done
from tests.operating.backups import before_copying
from tests.operating.sample import FACTS, MOMENT, PIECES, SAMPLE, read, restore_from
from tests.redises import Cluster
from tests.servers import command

TEXT = SAMPLE.read_text(encoding="utf-8")
ZIPPED = gzip.compress(TEXT.encode(), mtime=0)


def contents(pieces):
    return {(p.key, p.ttl_ms is None, *row) for p in pieces for row in p.rows}


async def test_a_running_servers_data_moves_from_its_private_redis_to_a_cluster(
    start_redis, start_server, race, tmp_path
):
    old, file = start_server(), tmp_path / "backup"
    [ann] = await race("Ann 🂡", on=old, deck=DECK, practice=True)
    await ann.play(*line_to(5))
    with Redis.from_url(old.redis_url) as redis:
        redis.sadd("codes", *range(3000))  # Enough to be copied in pieces.
    assert (await command("backup", file, "--data-dir", old.data_dir)).returncode == 0
    assert file.stat().st_mode & 0o777 == 0o600
    await ann.play(*WINNING_LINE[len(line_to(5)) :])

    cluster = Cluster(start_redis)
    done = await command("restore", "-", "--redis-url", cluster.url, input=file.read_text("utf-8"))
    assert "Open rounds closed: 1" in done.stdout, done.stderr
    async with open_database(cluster.url) as db:
        record = await RecordStore(db).get(await RecordStore(db).filed(ann.code, 1))
        await back_up(db, tmp_path / "again")
    assert (record.runs[0].name, record.runs[0].moves) == ("Ann 🂡", line_to(5))
    before, after = read(file)[1], read(tmp_path / "again")[1]
    untouched = ("codes", "daily:deals", "watch:")
    assert contents(after) >= contents(
        p for p in before if p.key.startswith(untouched) or VISITS.matches(p.key)
    )
    assert all(0 < p.ttl_ms < 86_400_000 for p in after if LOG.matches(p.key))


async def test_a_restore_closes_open_rounds_and_keeps_only_the_deals_that_are_fixed(
    server_at, sampled, tmp_path
):
    assert (await command("restore", SAMPLE, "--data-dir", tmp_path / "new")).returncode == 0
    server = server_at(MOMENT.isoformat(), data_dir=tmp_path / "new")
    ann, bob = await sampled("ann", server), await sampled("bob", server)

    rounds = await ann.request("GET", "/api/players/me/rounds")
    assert rounds["total"] == FACTS["answers"]["/api/players/me/rounds"]["total"] + 1
    assert (await ann.record(FACTS["rooms"]["open"], 2)).runs[0].moves == line_to(4)
    assert (await ann.request("GET", "/api/rooms"))["rooms"] == []

    def log_of(room):
        key = f"room:{{{FACTS['rooms'][room]}}}:log"
        with Redis.from_url(server.redis_url) as redis:
            return str(redis.xrange(key)), str([p.rows for p in PIECES if p.key == key])

    now, then = log_of("lobby")
    assert ('"salt"' in then, '"salt"' in now) == (True, False)
    assert '"salt"' in log_of("daily")[0]
    async with bob.join(FACTS["rooms"]["challenge"]) as seat:
        await seat.phase("racing")
        await seat.finish()
        assert [place.cards for place in (await seat.phase("results")).standings] == [3, 1]


async def test_a_restore_under_a_running_server_needs_replace_and_takes_its_players_back(
    start_server, race, guest, tmp_path
):
    server, file = start_server(), tmp_path / "backup"
    [ann] = await race("Ann", on=server, deck=DECK, practice=True)
    await ann.play(*line_to(3))
    await command("backup", file, "--data-dir", server.data_dir)
    await ann.play(*line_to(6)[len(line_to(3)) :])
    later = await guest(on=server)
    later_code = (await later.create_room()).code

    refused = await command("restore", file, "--data-dir", server.data_dir)
    assert (refused.returncode, "--replace" in refused.stderr) == (1, True)
    assert await later.request("GET", "/api/players/me/profile")

    await command("restore", file, "--replace", "--data-dir", server.data_dir)
    assert (await ann.phase("results")).standings[0].cards == 3
    assert (await ann.client.record(ann.code, 1)).runs[0].moves == line_to(3)
    with pytest.raises(Refusal, match="needs a player"):
        await later.request("GET", "/api/players/me/profile")
    with Redis.from_url(server.redis_url) as redis:
        assert redis.sismember("codes", later_code)
        assert not redis.exists(f"room:{{{later_code}}}:log")


async def test_rounds_that_close_during_a_backup_are_restored_as_they_ended(
    start_redis, on, outside, start_server, guest, stack, tmp_path
):
    on.redis_url, file = outside.url, tmp_path / "backup"
    db = await stack.enter_async_context(open_database(outside.url))
    ann, bob, cy, gone = [await guest(name, on) for name in ("Ann", "Bob", "Cy", "Gone")]
    club = await Club.of(ann, bob, gone)
    code = await club.room()
    seats = [await stack.enter_async_context(each.join(code)) for each in (ann, bob)]

    async def deal(**options):
        await seats[0].send(Configure(deck=DECK, **options))
        await seats[0].start()
        await asyncio.gather(*(seat.phase("racing") for seat in seats))

    async def finish():
        for seat, cards in zip(seats, (3, 5), strict=True):
            await seat.play(*line_to(cards))
            await seat.finish()
        await asyncio.gather(*(seat.phase("results") for seat in seats))

    async def play_on():
        await asyncio.gather(deal(), play_daily(on, cy, 4))  # Cy's room is newer than the backup.
        await finish()
        await gone.request("DELETE", "/api/players/me")
        await jobs_done(outside.url)

    async def results(bob, cy):
        paths = [f"rooms/{code}/rounds/{n}" for n in (1, 2)]
        paths += [f"matches/{seats[0].room.match.id}", f"groups/{club.id}/season", "groups"]
        paths += ["players/me/rounds", "players/me/matches", "daily/today/leaderboard"]
        answers = {path: await bob.request("GET", f"/api/{path}") for path in paths}
        async with bob.watch(seats[0].room.watch_code) as watcher:
            room = watcher.room.standings, watcher.room.match
        return answers, room, await cy.request("GET", "/api/players/me/rounds")

    await deal(rounds=2)
    before_copying(db, DUE, finish)
    before_copying(db, RECORD, play_on)
    await back_up(db, file)
    assert not outside.client.exists(JOURNAL())
    true = await results(bob, cy)
    assert [(row.name, row.cards) for row in true[1][1].table] == [("Bob", 10), ("Ann", 6)]

    empty = start_redis()
    await restore_from(file, await stack.enter_async_context(open_database(empty.url)))
    url = start_server(redis_url=empty.url).url
    clients = [await stack.enter_async_context(Client(url, each.token)) for each in (bob, cy)]
    await jobs_done(empty.url)
    assert await results(*clients) == true


@pytest.mark.parametrize("act", ["ban", "strike"])
@pytest.mark.parametrize("undo", [False, True])
async def test_a_ban_or_a_strike_waits_for_no_backup_and_is_restored_whole(
    start_redis, outside, stack, tmp_path, act, undo
):
    db = await stack.enter_async_context(open_database(outside.url))
    ann, day = await players.welcome(db, NewPlayer(name="Ann")), date(2026, 3, 2)
    family = Family(db, stack.enter_context(open_rooms(db)))
    family.dice, family.runs = Random(0), []
    await family.alone(ann.id, day, kind="daily", day=day)

    async def moderate(on):
        if act == "ban":
            await moderation.set_banned(db, family.rooms, None, ann.id, on)
        else:
            await moderation.set_struck(db, family.rooms, None, ann.id, str(day), on)

    async def marked_and_listed(db):
        [result] = await HistoryStore(db).dailies(ann.id, [day])
        marked = result.struck or (await PlayerStore(db).person(ann.id)).banned
        return marked, (await BoardStore(db).excerpt(Span.day(day), 0, 1, [])).total == 1

    # The board is copied before the moderation, and the account and the results after it.
    await moderate(undo)
    read, acts = db.keyspace.read, [partial(moderate, not undo)]

    async def read_late(key):
        if RESULTS.matches(key) and acts:
            await asyncio.wait_for(acts.pop()(), 20)
        return await read(key)

    db.keyspace.read = read_late
    await back_up(db, tmp_path / "backup")
    assert await marked_and_listed(db) == (not undo, undo)

    restored = await stack.enter_async_context(open_database(start_redis().url))
    await restore_from(tmp_path / "backup", restored)
    assert await marked_and_listed(restored) == (not undo, undo)


async def test_a_backup_that_may_have_missed_a_round_is_not_saved(outside, stack, tmp_path):
    db = await stack.enter_async_context(open_database(outside.url))
    redis, file = outside.client, tmp_path / "backup"

    async def lose_the_journal():
        redis.delete(JOURNAL())

    async def take_a_record():
        redis.config_set("maxmemory", 0)
        redis.set(RECORD("a" * 24), "{}")

    before_copying(db, MATCH, lose_the_journal)
    with pytest.raises(Inconsistent, match="interrupted"):
        await back_up(db, file)
    redis.config_set("maxmemory", 1)
    before_copying(db, MATCH, take_a_record)
    with pytest.raises(Inconsistent, match="takes no writes"):
        await back_up(db, file)
    assert not file.exists()
    redis.config_set("maxmemory", 1)
    assert await back_up(db, file) == 3  # The record, and the first try's series and note.


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (TEXT[: len(TEXT) // 2].encode(), "cut short"),
        (TEXT.rsplit("\n", 2)[0].encode(), "cut short"),
        (TEXT.replace("Club", "Clan").encode(), "checksum is wrong"),
        (TEXT.replace('"format":1', '"format":4', 1).encode(), "format 4, from a newer release"),
        (b"REDIS0011\xfa\xff", "not made by"),
        (b"", "not made by"),
        (ZIPPED[:-20], "cut short"),
        (ZIPPED[:-8] + bytes(8), "can't be unzipped"),
    ],
    ids=["halved", "unsealed", "edited", "newer", "foreign", "empty", "half a gzip", "bad gzip"],
)
def test_a_bad_file_is_refused_before_anything_is_touched(tmp_path, content, cause):
    (tmp_path / "file").write_bytes(content)
    words = ["restore", str(tmp_path / "file"), "--data-dir", str(tmp_path / "data")]
    done = CliRunner().invoke(main, words)
    assert (done.exit_code, cause in done.stderr) == (1, True)
    assert not (tmp_path / "data").exists()


def test_a_backup_that_went_through_a_windows_editor_reads_the_same(tmp_path):
    (tmp_path / "file").write_bytes(f"\n{TEXT}\n".replace("\n", "\r\n").encode("utf-8-sig"))
    assert read(tmp_path / "file")[1] == PIECES


@pytest.mark.parametrize(
    ("name", "zipped"), [("a.jsonl", False), ("a.jsonl.gz", True), ("A.GZ", True)]
)
async def test_a_backup_is_gzipped_by_its_name_and_carries_any_bytes(
    outside, tmp_path, name, zipped
):
    file, key, value = tmp_path / name, RECORD("a" * 24), bytes(range(256)) + "🂡".encode()
    with Redis.from_url(outside.url) as redis:
        redis.set(key, value)
        async with open_database(outside.url) as db:
            await back_up(db, file)
            assert file.read_bytes().startswith(b"\x1f\x8b") == zipped
            redis.flushall()
            await restore_from(file.rename(tmp_path / "renamed"), db)
        assert redis.get(key) == value


def test_a_failed_backup_leaves_the_last_one_and_nothing_else(tmp_path):
    file = tmp_path / "backup"
    file.write_text("the last one")
    with pytest.raises(ConnectionError), writing(file, taken_at=0):
        raise ConnectionError
    assert (list(tmp_path.iterdir()), file.read_text()) == ([file], "the last one")


def test_a_killed_backup_leaves_nothing_and_a_dead_draft_is_removed(tmp_path):
    dead = tmp_path / ".canfield-draft-old"
    dead.touch()
    os.utime(dead, (0, 0))
    script = f"""
import os, pathlib
from canfield_race.maintenance.backup_file import writing
with writing(pathlib.Path({str(tmp_path / "backup")!r}), 0):
    os.kill(os.getpid(), 9)
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == -9
    assert list(tmp_path.iterdir()) == []
