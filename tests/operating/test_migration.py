"""The sample of format 1 is migrated in real Redis servers, also when interrupted or overtaken."""

import asyncio
import json
from itertools import count

import pytest

from canfield_race.maintenance.migration import STEPS, converted, finish, migrate
from canfield_race.room import codec
from canfield_race.storage import keys, kinds
from canfield_race.storage.client import RedisClient
from canfield_race.storage.database import Database, open_database
from tests.operating.sample import FACTS, PIECES, SAMPLE, load_as_it_was
from tests.redises import Cluster
from tests.servers import command, complaint

OPEN_LOG = keys.log(FACTS["rooms"]["open"])


def rows_by_key(pieces):
    return {p.key: sorted(p.rows) for p in pieces if p.rows and p.key != keys.FORMAT}


BEFORE = rows_by_key(PIECES)
AFTER = rows_by_key(new for piece in PIECES for new in converted(piece, steps_done=0))
AFTER[keys.ERASURES] = [["format-1"]]  # This has the append-only file rewritten.


async def stored(url):
    async with open_database(url) as db:
        names = {key async for key in db.keyspace.names(*kinds.ALL)}
        names -= {keys.MIGRATION_STEPS, keys.CLOCK}
        contents = await asyncio.gather(*map(db.keyspace.read, names))
    return rows_by_key(piece for pieces in contents for piece in pieces)


async def load(redis):
    """Load the sample, with lifetimes that are too long to end during a test."""
    redis.client.flushall()
    await load_as_it_was(redis.url)
    for piece in PIECES:
        if piece.ttl_ms:
            redis.client.pexpire(piece.key, piece.ttl_ms + 3_600_000)


class Crash(Exception):
    pass


async def crash():
    raise Crash


class Interrupted:
    """A real client that lets some scripts run, and awaits ``interrupt`` before the next."""

    def __init__(self, client, scripts, interrupt):
        self._client, self._left, self._interrupt = client, scripts, interrupt
        self.interruption = None

    def __getattr__(self, name):
        return getattr(self._client, name)

    async def run(self, script, key, *args):
        return await self.run_on(script, [key], *args)

    async def run_on(self, script, *args):
        self._left -= 1
        if self._left < 0:
            self.interruption = self.interruption or asyncio.ensure_future(self._interrupt())
            await self.interruption
        return await self._client.run_on(script, *args)


async def migrate_with(url, scripts, interrupt):
    """Returns whether the migration ran long enough to be interrupted."""
    client = await RedisClient.open(url)
    interrupted = Interrupted(client, scripts, interrupt)
    try:
        await finish(Database(interrupted))
    except Crash:
        pass
    finally:
        await client.close()
    return interrupted.interruption is not None


async def test_only_logs_and_listings_change_and_every_key_expires_when_it_would_have(outside):
    await load(outside)
    expiries = {key: outside.client.pexpiretime(key) for key in AFTER} | {keys.ERASURES: -1}
    await migrate(outside.url)

    assert await stored(outside.url) == AFTER
    assert {key: outside.client.pexpiretime(key) for key in AFTER} == expiries
    changed = {key for key in BEFORE if BEFORE[key] != AFTER.get(key)}
    assert changed == {key for key in BEFORE if kinds.among(key, kinds.LOGS, keys.PUBLIC)}


async def test_after_a_crash_at_any_point_the_old_release_is_shut_out_and_a_rerun_finishes(
    start_redis,
):
    redis = start_redis()
    for scripts in count():
        await load(redis)
        if not await migrate_with(redis.url, scripts, crash):
            break
        if redis.client.get(keys.FORMAT) == "1":
            assert await stored(redis.url) == BEFORE
        await migrate(redis.url)
        assert await stored(redis.url) == AFTER
        assert redis.client.mget(keys.FORMAT, keys.MIGRATION_STEPS) == ["3", str(len(STEPS))]
    assert scripts > 3 * sum(piece.type == "stream" for piece in PIECES)


async def test_a_process_that_is_overtaken_at_any_point_leaves_what_the_other_has_served(
    start_redis,
):
    redis, move = start_redis(), {"token": "new", "events": "[]"}

    async def overtake():
        await migrate(redis.url)
        redis.client.xadd(OPEN_LOG, move, id="99-0")
        redis.client.hset(keys.PUBLIC, "code", "listing")

    served = AFTER | {
        OPEN_LOG: [*AFTER[OPEN_LOG], ["99-0", "token", "new", "events", "[]"]],
        keys.PUBLIC: [["code", "listing"]],
    }
    for scripts in count():
        await load(redis)
        if not await migrate_with(redis.url, scripts, overtake):
            break
        assert await stored(redis.url) == served
    assert scripts > len(STEPS)


async def test_a_server_finishes_a_half_migrated_store_before_it_serves(outside, start_server):
    await load(outside)
    assert await migrate_with(outside.url, 20, crash)
    assert outside.client.mget(keys.FORMAT, keys.MIGRATION_STEPS) == ["3", "0"]
    server = start_server(redis_url=outside.url)
    events = [json.loads(line)["event"] for line in server.log.splitlines()]
    assert events[: len(STEPS) + 1] == ["Migrating"] * len(STEPS) + ["Started"]


async def test_two_commands_at_once_migrate_a_cluster(start_redis, tmp_path):
    cluster = Cluster(start_redis)
    await load_as_it_was(cluster.url)
    backups = (command("backup", tmp_path / name, "--redis-url", cluster.url) for name in "ab")
    assert [done.stderr for done in await asyncio.gather(*backups)] == ["", ""]
    found = await stored(cluster.url)
    for key in filter(lambda key: kinds.among(key, kinds.LOGS), AFTER):
        # Processes write a set's members in different orders, so the text can't be compared.
        assert codec.decode(found[key][-1][-1]) == codec.decode(AFTER[key][-1][-1])


async def test_a_damaged_log_is_left_as_it_is_and_the_rest_are_migrated(outside, caplog):
    await load(outside)
    outside.client.xadd(OPEN_LOG, {"token": "old", "events": "[{"}, id="99-0")
    damaged = (await stored(outside.url))[OPEN_LOG]
    await migrate(outside.url)
    assert await stored(outside.url) == AFTER | {OPEN_LOG: damaged}
    assert "damaged" in caplog.text


async def test_nothing_is_migrated_while_an_old_server_is_running(outside):
    await load(outside)
    with outside.client.pubsub() as old_server:
        old_server.subscribe(keys.IDLE_CHANNEL)
        assert old_server.get_message(timeout=30)
        assert "Stop every old process" in complaint("--port=0", redis_url=outside.url)
    assert (outside.client.get(keys.FORMAT), await stored(outside.url)) == ("1", BEFORE)


async def test_data_that_has_been_through_more_steps_than_we_know_is_refused(outside):
    outside.client.mset({keys.FORMAT: 3, keys.MIGRATION_STEPS: len(STEPS) + 1})
    assert "from a newer release" in complaint("--port=0", redis_url=outside.url)


@pytest.mark.parametrize("options", [(), ("--replace",)])
async def test_a_restore_of_format_1_leaves_the_store_in_format_3(outside, options):
    if options:
        await load(outside)
    assert (await command("restore", SAMPLE, *options, "--redis-url", outside.url)).stderr == ""
    assert outside.client.mget(keys.FORMAT, keys.MIGRATION_STEPS) == ["3", str(len(STEPS))]
