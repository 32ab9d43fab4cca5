"""``/healthz`` means that a move can be stored now, and the log says once why it can't."""

import asyncio
import json

from canfield_client import Client
from canfield_race.live.store import LOG
from canfield_race.maintenance.migration import STEPS
from canfield_race.storage import faults
from canfield_race.storage.client import RedisClient
from canfield_race.storage.database import open_database
from canfield_race.storage.format import FORMAT, FORMAT_VERSION, MIGRATION_STEPS
from canfield_race.storage.health import Health
from tests.faults.proxy import Proxy
from tests.games import DECK, WINNING_LINE
from tests.redises import Cluster, free_port
from tests.servers import command, complaint, health_is
from tests.sockets import until


def fill_memory(redis):
    redis.client.config_set("maxmemory", 1)
    return lambda: redis.client.config_set("maxmemory", 0)


def want_a_replica(redis):
    redis.client.config_set("min-replicas-to-write", 1)
    return lambda: redis.client.config_set("min-replicas-to-write", 0)


def fail_a_snapshot(redis):
    (redis.folder / "dump.rdb").mkdir()
    redis.client.config_set("save", "3600 1")
    redis.client.bgsave()
    return lambda: redis.client.config_set("save", "")


def demote(redis):
    redis.client.replicaof("127.0.0.1", free_port())
    return lambda: redis.client.replicaof("NO", "ONE")


def deny_channels(redis):
    redis.client.execute_command("ACL", "SETUSER", "default", "resetchannels")
    return lambda: redis.client.execute_command("ACL", "SETUSER", "default", "allchannels")


TROUBLES = {
    fill_memory: "maxmemory",
    want_a_replica: "min-replicas-to-write",
    fail_a_snapshot: "Free some space",
    demote: "lead to the primary",
    deny_channels: "allchannels",
}


async def test_each_way_of_refusing_writes_fails_health_and_is_logged_once(outside, on, race):
    [ann] = await race("Ann", on=on, deck=DECK, practice=True)
    for count, (cause, remedy) in enumerate(TROUBLES.items(), 1):
        mend = cause(outside)
        await health_is(on, 503)
        playing = asyncio.create_task(ann.play(WINNING_LINE[count - 1]))
        await until(lambda: len(on.logged("Redis lost")) == count)  # noqa: B023
        assert remedy in on.logged("Redis lost")[-1]["remedy"]
        mend()
        await health_is(on, 200)
        await playing
        await until(lambda: len(on.logged("Redis back")) == count)  # noqa: B023
    assert [json.loads(line)["event"] for line in on.errors.splitlines()] == ["Redis lost"] * count


async def test_a_replica_is_refused_at_start_but_can_be_backed_up(outside, tmp_path):
    outside.client.mset({FORMAT(): FORMAT_VERSION, MIGRATION_STEPS(): len(STEPS)})
    demote(outside)
    assert str(faults.READ_ONLY) in complaint("--port=0", redis_url=outside.url)
    assert (await command("backup", tmp_path / "copy", "--redis-url", outside.url)).returncode == 0


async def test_a_user_without_channels_is_refused_with_a_remedy_that_works(
    outside, start_server, race
):
    outside.client.execute_command("ACL", "SETUSER", "cards", "on", ">hunter2", "~*", "+@all")
    url = outside.url.replace("//", "//cards:hunter2@")
    line = complaint("--port=0", redis_url=url)
    assert ("hunter2" in line, outside.client.dbsize()) == (False, 0)

    outside.client.execute_command(*line.split("`")[1].replace("NAME", "cards").split())
    server = start_server(redis_url=url)
    [ann] = await race("Ann", on=server, deck=DECK, practice=True)
    await ann.play(*WINNING_LINE)
    await ann.phase("results")
    assert server.errors == ""


async def test_a_race_between_two_servers_follows_a_failover(start_redis, start_server, stack):
    """The proxy stands for a name or an address that moves, and leaves old connections open."""
    old = primary = start_redis(repl_diskless_sync_delay=0)
    new = start_redis(replicaof=f"127.0.0.1 {old.port}", repl_diskless_sync_delay=0)
    name = await stack.enter_async_context(Proxy(lambda: primary.port))
    url = f"redis://127.0.0.1:{name.port}"
    servers = await asyncio.gather(*(asyncio.to_thread(start_server, redis_url=url) for _ in "ab"))
    players = [await stack.enter_async_context(Client(server.url)) for server in servers]
    await asyncio.gather(*(player.become_guest() for player in players))
    code = (await players[0].create_room(deck=DECK)).code
    seats = [await stack.enter_async_context(player.join(code)) for player in players]
    await seats[0].start()
    await asyncio.gather(*(seat.phase("racing") for seat in seats))
    await asyncio.gather(*(seat.play(*WINNING_LINE[:40]) for seat in seats))

    old.client.execute_command("FAILOVER")
    await until(lambda: old.client.info()["master_failover_state"] == "no-failover")
    assert (old.client.role()[0], new.client.role()[0]) == ("slave", "master")
    for server in servers:
        await health_is(server, 503)
        await until(lambda: server.logged("Redis lost"))  # noqa: B023
    playing = asyncio.gather(*(seat.play(*WINNING_LINE[40:80]) for seat in seats))
    primary = new
    await playing

    await until(lambda: new.client.pubsub_numsub(LOG(code))[0][1] == 2)
    await asyncio.gather(*(seat.play(*WINNING_LINE[80:]) for seat in seats))
    await seats[1].phase("results")
    assert [run.moves for run in (await players[1].record(code, 1)).runs] == [WINNING_LINE] * 2
    for server in servers:
        await health_is(server, 200)
        assert [line["cause"] for line in server.logged("Redis lost")] == [faults.READ_ONLY.cause]
    await asyncio.gather(*(asyncio.to_thread(server.stop) for server in servers))


async def test_a_crowd_shares_one_check_which_writes_only_after_an_outage(outside, stack):
    def count(command):
        return outside.client.info("commandstats").get(f"cmdstat_{command}", {"calls": 0})["calls"]

    client = await RedisClient.open(outside.url)  # A whole store would write its clock.
    stack.push_async_callback(client.close)
    health = Health(client, None)
    assert await health.check() is None
    before = count("evalsha")
    assert not any(await asyncio.gather(*(health.shared_check() for _ in range(3000))))
    assert (count("evalsha") - before, outside.client.info()["aof_current_size"]) == (1, 0)

    outside.kill()
    assert await health.check() == faults.UNREACHABLE
    outside.start()
    assert [await health.check() for _ in range(3)] == [None] * 3
    assert (count("set"), outside.client.dbsize()) == (1, 0)


async def test_on_a_cluster_every_master_is_checked(start_redis):
    cluster = Cluster(start_redis)
    async with open_database(cluster.url) as db:
        for node in cluster.nodes:
            assert await db.health.check() is None
            mend = fill_memory(node)
            assert "maxmemory" in (await db.health.check()).remedy
            mend()
