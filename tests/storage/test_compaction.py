"""A deleted player's name leaves the append-only files, of whichever kind of Redis."""

import asyncio
from contextlib import suppress

import pytest
import trustme
from redis import Redis

from canfield_race.features.players.store import PLAYER, PlayerStore
from canfield_race.maintenance.migration import migrate
from canfield_race.storage import compaction, private_redis
from canfield_race.storage.database import open_database
from canfield_race.storage.keyspace import Piece
from canfield_race.wire.from_client import Say
from tests.games import DECK
from tests.jobs import jobs_done
from tests.redises import Cluster, free_port, wait_until
from tests.sockets import until

PLAIN_FILES = {"aof_use_rdb_preamble": "no", "appendfsync": "always"}


def files_with(text, folder):
    files = folder.glob("appendonlydir/*")
    with suppress(FileNotFoundError):  # A rewrite may remove one meanwhile.
        return [file.name for file in files if text.encode() in file.read_bytes()]
    return files_with(text, folder)


async def test_a_deleted_name_leaves_the_file_when_the_server_stops(start_server, race):
    server = start_server()
    [ann] = await race("Annabel", on=server, deck=DECK, practice=True)
    await ann.send(Say(text="A private remark"))
    await ann.finish()
    await ann.phase("results")
    await ann.client.request("POST", "/api/groups", name="Club")
    await ann.client.request("DELETE", "/api/players/me")
    await jobs_done(server.redis_url)
    assert files_with("Annabel", server.data_dir)
    server.stop()
    for text in ("Annabel", "private remark"):
        assert files_with(text, server.data_dir) == []
    assert server.errors == ""


def delete_a_player(redis):
    redis.set("player", "Annabel")
    redis.delete("player")
    redis.set(compaction.ERASURES(), "latest")


def test_a_running_redis_rewrites_its_file_only_after_a_deletion(tmp_path, monkeypatch):
    monkeypatch.setattr(compaction, "EVERY_S", 0.01)
    with private_redis.run(tmp_path) as url, Redis.from_url(url) as redis:
        with compaction.running(url, tmp_path):
            delete_a_player(redis)
            wait_until(lambda: not redis.exists(compaction.ERASURES()))
        wait_until(lambda: not files_with("Annabel", tmp_path))
    assert [file.name for file in tmp_path.glob("*/*.base.aof")] == ["appendonly.aof.2.base.aof"]


async def test_a_server_rewrites_the_files_of_an_outside_redis_and_its_replica(
    start_redis, start_server
):
    primary = start_redis(password="secret", repl_diskless_sync_delay=0, **PLAIN_FILES)
    replica = start_redis(password="secret", replicaof=f"127.0.0.1 {primary.port}", **PLAIN_FILES)
    await until(lambda: replica.client.info()["master_link_status"] == "up")
    await until(lambda: replica.client.info()["aof_enabled"])
    await until(lambda: not replica.client.info()["aof_rewrite_in_progress"])
    await migrate(primary.url)
    delete_a_player(primary.client)
    await until(lambda: files_with("Annabel", replica.folder))
    server = start_server(redis_url=primary.url)
    await until(lambda: not primary.client.exists(compaction.ERASURES()))
    await until(lambda: not any(files_with("Annabel", each.folder) for each in (primary, replica)))
    assert server.errors == ""


@pytest.mark.parametrize(
    ("own_authority", "issuer", "name", "purged"),
    [
        (True, "own", "replica.test", True),
        (True, "public", "replica.test", False),
        (False, "public", "localhost", True),
        (False, "public", "replica.test", False),
    ],
)
async def test_a_tls_replica_is_rewritten_if_it_can_be_trusted_and_its_master_only_once(
    start_redis, tmp_path, monkeypatch, own_authority, issuer, name, purged
):
    issuers = {"own": trustme.CA(), "public": trustme.CA()}
    for each, authority in issuers.items():
        authority.cert_pem.write_to_path(tmp_path / each)
    (tmp_path / "both").write_bytes(b"".join(each.cert_pem.bytes() for each in issuers.values()))
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "public"))

    def start(issuer, name, **config):
        port, file = free_port(), tmp_path / f"{issuer}-{name}.pem"
        issuers[issuer].issue_cert(name).private_key_and_cert_chain_pem.write_to_path(file)
        config |= {"tls_cert_file": file, "tls_key_file": file, "tls_auth_clients": "no"}
        config |= {"tls_port": port, "tls_ca_cert_file": tmp_path / "both", **PLAIN_FILES}
        return start_redis(tls_replication="yes", repl_diskless_sync_delay=0, **config), port

    primary, port = start("own" if own_authority else "public", "localhost")
    replica, _ = start(issuer, name, replicaof=f"127.0.0.1 {port}")
    await until(lambda: replica.client.info()["master_link_status"] == "up")
    await until(lambda: replica.client.info()["aof_enabled"])
    await until(lambda: not replica.client.info()["aof_rewrite_in_progress"])
    delete_a_player(primary.client)
    await until(lambda: files_with("Annabel", replica.folder))

    authority = f"?ssl_ca_certs={tmp_path / 'own'}" if own_authority else ""
    url, rewritten = f"rediss://localhost:{port}{authority}", {}
    for _ in range(2):
        fault = await compaction.drop_deleted_players(url, None, rewritten)
        assert fault == (None if purged else compaction.NO_ANSWER)
    assert primary.client.info()["aof_rewrites"] == 1
    await until(lambda: bool(files_with("Annabel", replica.folder)) != purged)


async def test_two_servers_at_once_rewrite_every_file_of_a_cluster(start_redis):
    cluster = Cluster(start_redis, **PLAIN_FILES)
    async with open_database(cluster.url) as db:
        for player in map(str, range(10)):
            account = Piece(
                key=PLAYER(player), type="hash", ttl_ms=None, rows=[["name", "Annabel"]]
            )
            await db.keyspace.write(account, replace=True)
            await PlayerStore(db).delete(player)
        assert all(files_with("Annabel", node.folder) for node in cluster.nodes)
        both = (compaction.drop_deleted_players(node.url, None, {}) for node in cluster.nodes[:2])
        assert await asyncio.gather(*both) == [None, None]
        assert not await db.keyspace.has(compaction.ERASURES())
    await until(lambda: not any(files_with("Annabel", node.folder) for node in cluster.nodes))


def test_a_redis_that_refuses_is_logged_once_and_tried_until_it_agrees(
    start_redis, monkeypatch, caplog
):
    monkeypatch.setattr(compaction, "EVERY_S", 0.01)
    redis = start_redis(**PLAIN_FILES)
    delete_a_player(redis.client)
    redis.client.execute_command("ACL", "SETUSER", "default", "-bgrewriteaof")
    with compaction.running(redis.url, None):
        wait_until(lambda: sum(entry["count"] for entry in redis.client.acl_log()) >= 3)
        redis.client.execute_command("ACL", "SETUSER", "default", "+bgrewriteaof")
        wait_until(lambda: not files_with("Annabel", redis.folder))
    assert [record.cause for record in caplog.records] == [compaction.REFUSED.cause]
