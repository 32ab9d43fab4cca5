"""The released formats are migrated in real Redis servers, also when interrupted or overtaken."""

import asyncio
import hashlib
import json
from contextlib import suppress
from itertools import count

import pytest

from canfield_race.features.groups.store import GROUPS_OF_PLAYER
from canfield_race.features.players.store import PLAYER
from canfield_race.features.profiles.store import MENTIONS, RESULTS
from canfield_race.features.records.store import RECORD, RecordStore
from canfield_race.live.store import LOG, PUBLIC
from canfield_race.maintenance.migration import STEPS, Convert, Fill, finish, migrate
from canfield_race.room import codec
from canfield_race.storage import keys
from canfield_race.storage.database import Database, open_database
from canfield_race.storage.keyspace import Piece
from tests.operating.sample import FORMAT_1, FORMAT_2, load_as_it_was, restore_from
from tests.redises import Cluster
from tests.servers import command, complaint

RELEASED = pytest.mark.parametrize("sample", [FORMAT_1, FORMAT_2], ids=lambda s: s.format)
STAMP = "format", "{format}:steps"
FINISHED = ["3", str(len(STEPS))]
OPEN_LOG = LOG(FORMAT_1.facts["rooms"]["open"])


@pytest.fixture
def redis(start_redis):
    return start_redis()


@pytest.fixture
async def db(redis):
    async with open_database(redis.url) as db:
        yield db


async def stored(db):
    """Every key but the store's own, and the job queue, whose times go by the clock."""
    names = {key async for key in db.keyspace.names(*keys.DECLARED)} - {*STAMP, "erasures"}
    names = [name for name in names if not name.startswith("{due}")]
    rows = dict(
        zip(names, map(sorted, await asyncio.gather(*map(db.keyspace.rows, names))), strict=True)
    )
    return rows | {"due": sorted(job for _, job in rows.get("due", ()))}


async def load(redis, db, sample):
    """Load a sample, with lifetimes that are too long to end during a test."""
    redis.client.flushall()
    lasting = (
        p.model_copy(update={"ttl_ms": p.ttl_ms and p.ttl_ms + 3_600_000}) for p in sample.pieces
    )
    await asyncio.gather(*(db.keyspace.write(piece, replace=True) for piece in lasting))


async def migrated(redis, db, sample):
    await load(redis, db, sample)
    await finish(db)
    return await stored(db)


class Crash(Exception):
    pass


async def crash():
    raise Crash


async def migrate_with(db, writes, interrupt):
    """Let so many of a migration's writes through, and await ``interrupt`` before the next.

    Returns whether the migration ran long enough to be interrupted.
    """
    left, interruption, own = writes, None, Database(db.redis)

    let_through = []

    def held_up(write):
        async def after_the_interruption(*args, **options):
            nonlocal left, interruption
            if (left := left - 1) < 0:
                interruption = interruption or asyncio.ensure_future(interrupt())
                await interruption
            let_through.append(writing := asyncio.ensure_future(write(*args, **options)))
            return await writing

        return after_the_interruption

    own.keyspace.write, own.keyspace.swap = held_up(own.keyspace.write), held_up(own.keyspace.swap)
    with suppress(Crash):
        await finish(own)
    await asyncio.gather(*let_through)
    return interruption is not None


@RELEASED
async def test_every_key_that_stays_expires_when_it_would_have(redis, db, sample):
    await load(redis, db, sample)
    expiries = {key: redis.client.pexpiretime(key) for key in await stored(db)}
    await finish(db)
    kept = expiries.keys() & (await stored(db)).keys() - {"due"}
    assert {key: redis.client.pexpiretime(key) for key in kept} == {k: expiries[k] for k in kept}
    assert redis.client.exists("erasures")  # This has the append-only file rewritten.


@RELEASED
async def test_after_a_crash_at_any_write_the_old_release_is_shut_out_and_a_rerun_finishes(
    redis, db, sample
):
    whole = await migrated(redis, db, sample)
    for writes in count():
        await load(redis, db, sample)
        if not await migrate_with(db, writes, crash):
            break
        assert redis.client.get("format") == "3"
        await finish(db)
        assert (await stored(db), redis.client.mget(STAMP)) == (whole, FINISHED)
    assert writes > sum(RECORD.matches(piece.key) for piece in sample.pieces)


@RELEASED
async def test_steps_that_are_all_run_again_change_nothing(redis, db, sample):
    whole = await migrated(redis, db, sample)
    redis.client.set("{format}:steps", 2)  # Format 1's were the first two.
    await finish(db)
    assert await stored(db) == whole


async def test_a_process_that_is_overtaken_at_any_write_leaves_what_the_other_has_served(redis, db):
    async def overtake():
        await migrate(redis.url)
        redis.client.xadd(OPEN_LOG, {"token": "new", "events": "[]"}, id="99-0")
        redis.client.hset(PUBLIC(), "code", "listing")

    await load(redis, db, FORMAT_1)
    await overtake()
    served = await stored(db)
    for writes in count():
        await load(redis, db, FORMAT_1)
        if not await migrate_with(db, writes, overtake):
            break
        assert await stored(db) == served
    assert writes > sum(LOG.matches(piece.key) for piece in FORMAT_1.pieces)


async def test_a_backup_goes_through_the_same_steps_as_a_live_redis(redis, db, monkeypatch):
    async def tally(db, key):
        await db.redis.call("SADD", "codes", f"seen {key}")

    def move(piece):
        return [piece.model_copy(update={"key": "codes"})]

    steps = (*STEPS, Convert(GROUPS_OF_PLAYER, move), Fill(RESULTS, tally))
    monkeypatch.setattr("canfield_race.maintenance.migration.STEPS", steps)
    await migrated(redis, db, FORMAT_2)
    live = redis.client.smembers("codes")
    assert redis.client.keys("player:*:groups") == []
    assert {f"seen {p.key}" for p in FORMAT_2.pieces if RESULTS.matches(p.key)} < live
    assert FORMAT_2.facts["group"] in live
    redis.client.flushall()
    await finish(db)
    await restore_from(FORMAT_2.path, db)
    assert live <= redis.client.smembers("codes")
    assert redis.client.mget(STAMP) == ["3", str(len(steps))]


async def test_a_server_finishes_a_half_migrated_store_before_it_serves(redis, db, start_server):
    await load(redis, db, FORMAT_1)
    assert await migrate_with(db, 2, crash)
    assert redis.client.mget(STAMP) == ["3", "0"]
    server = start_server(redis_url=redis.url)
    events = [json.loads(line)["event"] for line in server.log.splitlines()]
    assert events[: len(STEPS) + 1] == ["Migrating"] * len(STEPS) + ["Started"]


async def test_two_commands_at_once_migrate_a_cluster(start_redis, redis, db, tmp_path):
    cluster, whole = Cluster(start_redis), await migrated(redis, db, FORMAT_1)
    await load_as_it_was(cluster.url)
    backups = (command("backup", tmp_path / name, "--redis-url", cluster.url) for name in "ab")
    assert [done.stderr for done in await asyncio.gather(*backups)] == ["", ""]
    async with open_database(cluster.url) as clustered:
        found = await stored(clustered)
    for key, rows in whole.items():
        if LOG.matches(key):  # Processes write a set's members in different orders.
            assert codec.decode(found[key][-1][-1]) == codec.decode(rows[-1][-1])
        elif RECORD.matches(key) or RESULTS.matches(key):
            assert found[key] == rows


async def test_damaged_keys_are_left_as_they_are_and_the_rest_are_migrated(redis, db, caplog):
    whole = await migrated(redis, db, FORMAT_1)
    await load(redis, db, FORMAT_1)
    redis.client.xadd(OPEN_LOG, {"token": "old", "events": "[{"}, id="99-0")
    redis.client.set(RECORD("a" * 24), '{"id":')
    damaged = {key: await db.keyspace.rows(key) for key in (OPEN_LOG, RECORD("a" * 24))}
    await finish(db)
    assert await stored(db) == whole | {key: sorted(rows) for key, rows in damaged.items()}
    assert "damaged" in caplog.text


@RELEASED
async def test_nothing_is_migrated_while_an_old_server_is_running(redis, db, sample):
    await load(redis, db, sample)
    before = await stored(db)
    with redis.client.pubsub() as old_server:
        old_server.subscribe("idle")
        assert old_server.get_message(timeout=30)
        assert "Stop every old process" in complaint("--port=0", redis_url=redis.url)
    assert (redis.client.get("format"), await stored(db)) == (str(sample.format), before)


async def test_data_that_has_been_through_more_steps_than_we_know_is_refused(redis):
    redis.client.mset({"format": 3, "{format}:steps": len(STEPS) + 1})
    assert "from a newer release" in complaint("--port=0", redis_url=redis.url)


async def test_a_restore_over_format_1_leaves_the_store_in_todays(redis):
    await load_as_it_was(redis.url)
    done = await command("restore", FORMAT_1.path, "--replace", "--redis-url", redis.url)
    assert (done.stderr, redis.client.mget(STAMP)) == ("", FINISHED)


@pytest.mark.parametrize("restored", [False, True])
async def test_a_record_keeps_the_name_of_a_guest_who_has_expired_and_no_other(
    redis, db, tmp_path, restored
):
    expired, renamed, kept = "e" * 24, "d" * 24, "c" * 24
    seats = {
        expired: ("Gone", "person"),
        f"ghost-{expired}": ("Gone", "ghost"),
        renamed: ("Former", "person"),
        f"ghost-{kept}": ("Former", "ghost"),
        "bot-1": ("Robot", "bot"),
    }
    old = json.loads(next(p for p in FORMAT_2.pieces if RECORD.matches(p.key)).rows[0][0])
    for part, more in (("runs", {}), ("standings", {"started": False})):
        old[part] = [
            old[part][0] | {"player": seat, "name": name, "kind": kind} | more
            for seat, (name, kind) in seats.items()
        ]
    account = [["name", "Now"], ["bot", "0"]]
    pieces = [
        Piece(key=RECORD(old["id"]), type="string", ttl_ms=None, rows=[[json.dumps(old)]]),
        Piece(key=PLAYER(renamed), type="hash", ttl_ms=3_600_000, rows=account),
        Piece(key=PLAYER(kept), type="hash", ttl_ms=None, rows=account),
        *(
            Piece(key=MENTIONS(each), type="set", ttl_ms=None, rows=[[old["id"]]])
            for each in (expired, renamed, kept)
        ),
    ]
    if restored:
        lines = [FORMAT_2.path.read_text().partition("\n")[0], *map(Piece.model_dump_json, pieces)]
        seal = json.dumps({"sha256": hashlib.sha256("".join(lines).encode()).hexdigest()})
        (tmp_path / "backup").write_text("\n".join([*lines, seal]))
        await finish(db)
        await restore_from(tmp_path / "backup", db)
    else:
        await load_as_it_was(redis.url, pieces)
        redis.client.mset({"format": 2, "{format}:steps": 2})
        await finish(db)

    record = await RecordStore(db).even_if_secret(old["id"])
    for entries in (record.runs, record.standings):
        assert [each.name for each in entries] == ["Gone", "Gone", "Now", "Now", "Robot"]
    assert "Former" not in (await RecordStore(db).as_stored(old["id"])).model_dump_json()
    assert [redis.client.ttl(MENTIONS(each)) > 0 for each in (expired, renamed)] == [True, True]
    assert redis.client.ttl(PLAYER(kept)) == -1
