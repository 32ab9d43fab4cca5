"""Another program's keys in the same database are never read, changed or deleted."""

import pytest
from redis import Redis

from canfield_race.features.duties import Cutoff
from canfield_race.features.rounds import prune
from canfield_race.maintenance.backup_file import writing
from canfield_race.storage import keys
from canfield_race.storage.clock import CLOCK
from canfield_race.storage.database import open_database
from canfield_race.storage.keyspace import Piece
from canfield_race.storage.preflight import CannotStart, check_redis
from tests.operating.sample import FIXTURES, MOMENT, PIECES, SAMPLE, load_as_it_was, read
from tests.redises import Cluster
from tests.servers import command

THEIRS = [
    *{kind.pattern.replace("*", "42") for kind in keys.DECLARED if "*" in kind.pattern},
    "stock:sku:123",
    "user:7:timeline",
    "leaderboard:chess:2026",
    b"record:\xff",
]


def add_theirs(url):
    with Redis.from_url(url) as redis:
        for key in THEIRS:
            redis.rpush(key, "theirs")


def theirs_are_whole(url):
    with Redis.from_url(url) as redis:
        return all(redis.lrange(key, 0, -1) == [b"theirs"] for key in THEIRS)


@pytest.mark.parametrize("sample", ["format-1.jsonl", "format-2.jsonl"])
def test_every_key_that_a_release_has_stored_is_known_as_ours(sample):
    assert [each.key for each in read(FIXTURES / sample)[1] if not keys.kind_of(each.key)] == []


async def test_every_command_refuses_a_database_that_is_another_programs(outside, tmp_path):
    add_theirs(outside.url)
    file = tmp_path / "backup"
    for words in (["restore", SAMPLE, "--replace"], ["backup", file], ["serve", "--port=0"]):
        done = await command(*words, "--redis-url", outside.url)
        assert (done.returncode, "a database of its own" in done.stderr) == (1, True)
    assert (outside.client.dbsize(), file.exists()) == (len(THEIRS), False)
    assert theirs_are_whole(outside.url)
    assert (await command("restore", SAMPLE, "--redis-url", f"{outside.url}/1")).returncode == 0


@pytest.mark.parametrize("theirs", [{"codes": "1"}, {"format": "1", "user:1": "Ann"}])
async def test_a_plain_word_does_not_make_a_database_ours(outside, theirs):
    outside.client.mset(theirs)
    with pytest.raises(CannotStart, match="another program's keys"):
        await check_redis(outside.url)


async def test_the_clock_is_nobodys_data(outside):
    outside.client.hset(CLOCK(), "seen", 1)
    await check_redis(outside.url)
    outside.client.set("group:42", "theirs")
    with pytest.raises(CannotStart, match="another program's keys"):
        await check_redis(outside.url)


async def test_every_master_of_a_cluster_is_searched(start_redis):
    cluster = Cluster(start_redis)
    _, master = cluster.slot_and_master("group:42")
    master.client.set("group:42", "theirs")
    with pytest.raises(CannotStart, match="another program's keys"):
        await check_redis(next(node.url for node in cluster.nodes if node is not master))


async def test_migration_backup_retention_and_restore_leave_them_alone(outside, tmp_path):
    await load_as_it_was(outside.url)
    add_theirs(outside.url)
    file, where = tmp_path / "backup", ("--redis-url", outside.url)
    done = await command("backup", file, *where)
    assert (done.returncode, "theirs" in file.read_text()) == (0, False), done.stderr
    async with open_database(outside.url) as db:
        assert (await prune(db, Cutoff(MOMENT.date().replace(year=2100), MOMENT.tzinfo)))["records"]

    # Release 0.1.0 copied them into its backups.
    with writing(file, taken_at=0) as add:
        add(Piece(key="group:42", type="string", ttl_ms=None, rows=[["stale"]]))
        add(next(piece for piece in PIECES if piece.key == "codes"))
    assert (await command("restore", file, "--replace", *where)).returncode == 0
    assert theirs_are_whole(outside.url)
