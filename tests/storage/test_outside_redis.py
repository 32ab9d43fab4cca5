import asyncio
import signal
from contextlib import closing

import psutil
import pytest
import trustme

from canfield_client import Refusal
from canfield_race.storage.preflight import CannotStart, check_redis
from tests.daily import play_daily
from tests.games import DECK, WINNING_LINE
from tests.redises import Cluster, free_port
from tests.servers import alive, complaint
from tests.sockets import eventually, until

PASSWORD = "hunter2"


@pytest.fixture
def certificates(tmp_path):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    issued = authority.issue_cert("127.0.0.1")
    issued.private_key_and_cert_chain_pem.write_to_path(tmp_path / "server.pem")
    return tmp_path


@pytest.mark.parametrize(
    ("config", "fix"),
    [
        ({"appendonly": "no"}, "`appendonly yes`"),
        ({"maxmemory_policy": "volatile-lru"}, "`maxmemory-policy noeviction`"),
        ({"password": PASSWORD}, "Put the right password"),
    ],
)
def test_a_redis_that_would_lose_data_or_refuses_us_is_named_with_the_fix(start_redis, config, fix):
    redis = start_redis(**config)
    assert fix in complaint("--port=0", redis_url=redis.url.replace(PASSWORD, "stale"))
    assert redis.client.dbsize() == 0


@pytest.mark.parametrize(
    ("config", "fix"),
    [
        ({"appendfsync": "no"}, "`appendfsync always`"),
        ({"no_appendfsync_on_rewrite": "yes"}, "`no-appendfsync-on-rewrite no`"),
    ],
)
async def test_a_redis_that_does_not_sync_is_named_with_the_fix(start_redis, caplog, config, fix):
    await check_redis(start_redis(**config).url)
    [line] = caplog.messages
    assert fix in line


async def test_a_service_that_hides_its_shards_behind_one_address_is_refused(start_redis):
    """The stand-in is a cluster of one node, behind a relay that denies that it is a cluster."""
    node = start_redis(cluster_enabled="yes", cluster_port=free_port())
    node.client.execute_command("CLUSTER", "ADDSLOTSRANGE", 0, 16383)
    await until(lambda: "cluster_state:ok" in node.client.execute_command("CLUSTER", "INFO"))

    async def pass_on(reader, writer):
        with closing(writer):
            while data := await reader.read(2**16):
                writer.write(data.replace(b"cluster_enabled:1", b"cluster_enabled:0"))

    async def relay(reader, writer):
        answers, commands = await asyncio.open_connection("127.0.0.1", node.port)
        await asyncio.gather(pass_on(reader, commands), pass_on(answers, writer))

    async with await asyncio.start_server(relay, "127.0.0.1") as service:
        with pytest.raises(CannotStart, match="OSS clustering policy"):
            await check_redis(f"redis://127.0.0.1:{service.sockets[0].getsockname()[1]}")


async def test_a_managed_redis_that_hides_its_settings_works_over_tls(
    start_redis, start_server, certificates, race
):
    hidden = {"rename_command": 'CONFIG ""', "appendonly": "no"}
    redis = start_redis(password=PASSWORD, tls=certificates, **hidden)
    server = start_server(redis_url=redis.url)
    [ann] = await race("Ann", on=server, deck=DECK, practice=True)
    await ann.play(*WINNING_LINE)
    assert (await ann.phase("results")).standings[0].cards == 52
    assert "hides its settings" in server.errors
    assert PASSWORD not in server.log + server.greeting


async def test_a_cluster_carries_a_race_through_a_slot_migration_and_a_frozen_master(
    start_redis, start_server, certificates, guest, stack
):
    cluster = Cluster(start_redis, password=PASSWORD, tls=certificates)
    first, second = (start_server(redis_url=node.url) for node in cluster.nodes[:2])
    ann, bob = await guest("Ann", on=first), await guest("Bob", on=second)
    code = (await ann.create_room(deck=DECK)).code
    seats = [await stack.enter_async_context(player.join(code)) for player in (ann, bob)]
    await seats[0].start()
    await asyncio.gather(*(seat.phase("racing") for seat in seats))
    log, moves = f"room:{{{code}}}:log", iter(WINNING_LINE)

    async def both_play(count):
        for move in [next(moves) for _ in range(count)]:
            await asyncio.gather(*(seat.play(move) for seat in seats))

    _, old_master = cluster.slot_and_master(log)
    for _ in cluster.migrate(log, PASSWORD):
        await both_play(10)
    await eventually(
        lambda: asyncio.to_thread(lambda: cluster.slot_and_master(log)[1] is not old_master)
    )

    old_master.process.send_signal(signal.SIGSTOP)
    try:
        await both_play(60)
    finally:
        old_master.process.send_signal(signal.SIGCONT)
    rest = list(moves)
    await asyncio.gather(*(seat.play(*rest) for seat in seats))
    results = [await seat.phase("results") for seat in seats]
    assert results[0].standings == results[1].standings
    assert [run.moves for run in (await bob.record(code, 1)).runs] == [WINNING_LINE] * 2

    await ann.request("POST", "/api/groups", name="Club")
    await play_daily(first, ann, 1)
    await ann.request("DELETE", "/api/players/me")
    board = await bob.request("GET", "/api/daily/today/leaderboard")
    assert [entry["name"] for entry in board["standings"]] == ["Anonymous"]


async def test_workers_share_quick_race_and_limits_and_end_with_their_parent(start_server, guest):
    server = start_server("--workers=2", new_players_limit="6/hour")
    players = await asyncio.gather(*(guest(on=server) for _ in range(6)))
    with pytest.raises(Refusal, match="Too many new players"):
        await guest(on=server)
    rooms = await asyncio.gather(*(player.request("POST", "/api/quick") for player in players))
    assert len({room["code"] for room in rooms}) == 1

    family = psutil.Process(server.process.pid).children(recursive=True)
    assert len([child for child in family if "spawn_main" in " ".join(child.cmdline())]) >= 2
    server.kill()
    await eventually(lambda: asyncio.to_thread(lambda: not any(map(alive, family))))
