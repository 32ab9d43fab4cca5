"""Backups that make themselves, and the admin's view of them and of the server."""

import asyncio
import gzip
import json
import re
import shutil
import stat
from types import SimpleNamespace

import httpx
import psutil
import pytest

from canfield_client import Client
from canfield_race.features.players.store import PLAYER
from canfield_race.maintenance.automatic import back_up_and_migrate
from canfield_race.maintenance.backup import Inconsistent, back_up
from canfield_race.maintenance.backup_folder import KEPT, BackupFolder, mount_point
from canfield_race.maintenance.store import BackupStore
from canfield_race.storage import journal
from canfield_race.storage.database import open_database
from canfield_race.storage.format import RESTORING
from canfield_race.storage.preflight import CannotStart
from tests.admins import make_admin
from tests.daily import THURSDAY, WEDNESDAY, form_group, play_daily, stored_deal
from tests.games import DECK, WINNING_LINE
from tests.jobs import jobs_done
from tests.operating.backups import before_copying
from tests.operating.sample import FORMAT_1, FORMAT_2, load_as_it_was, read, text_of
from tests.operating.scraping import shows
from tests.servers import command
from tests.sockets import eventually, until

DAY_MS = 24 * 3600 * 1000
NOON = 22_000 * DAY_MS + DAY_MS // 2


def files(folder):
    return sorted(folder.glob("*.jsonl.gz"))


def take(folder, at, older_format=None):
    saved = folder.next(at, older_format)
    saved.path.touch()
    saved.redacted.touch()
    folder.prune()
    return saved


def numbers(folder):
    return [each.number for each in folder.ours()]


@pytest.fixture
def folder(tmp_path):
    return BackupFolder(tmp_path, "0123abcd")


@pytest.fixture
def new_admin(guest):
    async def make(server):
        admin = await guest("Ada", server)
        await make_admin(server, admin.id)
        return admin

    return make


async def status_of(admin):
    return await admin.request("GET", "/api/admin/server")


async def settled(admin):
    async def is_done():
        backups = (await status_of(admin))["backups"]
        return not backups["running"] and (backups["latest"] or backups["trouble"]) and backups

    return await eventually(is_done)


async def back_up_now(admin):
    await admin.request("POST", "/api/admin/backups")
    return await settled(admin)


def test_the_last_14_are_kept_and_nobody_elses_file_is_touched(folder, tmp_path):
    lost = take(BackupFolder(tmp_path, "ffffffff"), NOON - 99 * DAY_MS)
    first = take(folder, NOON).path.name
    names = ["today.jsonl.gz", f"{first}.keep", first.replace(".jsonl", " (copy).jsonl")]
    others = [
        tmp_path / name for name in (*names, "canfield-2030-13-45-000000-0123abcd-1.jsonl.gz")
    ]
    for other in others:
        other.touch()
    for day in range(1, 20):
        latest = take(folder, NOON + day * DAY_MS)
    assert numbers(folder) == list(range(7, 21))
    kept = {each.path for each in folder.ours()} | {latest.redacted}
    assert set(tmp_path.iterdir()) == {*kept, *others, lost.path, lost.redacted}


def test_many_in_one_day_push_out_neither_older_days_nor_the_one_before_a_migration(folder):
    for day in range(KEPT):
        take(folder, NOON + day * DAY_MS)
    today = NOON + (KEPT - 1) * DAY_MS
    take(folder, today + 1000, older_format=2)
    for tap in range(30):
        take(folder, today + 2000 + tap * 1000)
    assert numbers(folder) == [*range(3, 16), 45]


@pytest.mark.parametrize("wrong", [1000, NOON + 9000 * DAY_MS], ids=["slow", "fast"])
def test_a_wrong_clock_costs_one_backup_and_stops_none(folder, wrong):
    for day in range(KEPT):
        last = take(folder, NOON + day * DAY_MS)
    now = last.at + 1000
    assert last.is_fresh(now)
    assert not last.is_fresh(wrong)
    odd = take(folder, wrong)
    assert (folder.latest(), numbers(folder)) == (odd, list(range(2, 16)))
    assert not odd.is_fresh(now)
    for day in range(1, KEPT + 1):
        take(folder, now + day * DAY_MS)
    assert not odd.path.exists()


async def test_a_destroyed_data_folder_comes_back_whole_from_an_automatic_backup(
    server_at, start_server, guest, race, stack, tmp_path
):
    disk = tmp_path / "second" / "disk"
    server = server_at(f"{WEDNESDAY}T12:00Z", "--backup-dir", disk)
    await until(lambda: server.logged("Backed up"))
    [ann] = await race("Ann", on=server, deck=DECK, practice=True)
    await ann.play(*WINNING_LINE)
    record = (await ann.phase("results")).record
    bob = await guest("Bob", server)
    group = await form_group(ann.client, bob)
    await play_daily(server, ann.client, 3)
    await jobs_done(server.redis_url)
    paths = ["/api/players/me/profile", "/api/players/me/rounds", f"/api/records/{record}"]
    paths += [f"/api/daily/{WEDNESDAY}/leaderboard", f"/api/groups/{group['id']}/season"]
    server.set_clock(f"{THURSDAY}T12:01Z")
    await until(lambda: len(server.logged("Backed up")) == 2)
    before = [await ann.client.request("GET", path) for path in paths]
    server.kill()
    await until(lambda: not (server.data_dir / "redis.sock").exists())  # Its Redis has stopped too.
    shutil.rmtree(server.data_dir)

    empty = start_server("--backup-dir", disk, "--metrics-port=0", data_dir=server.data_dir)
    await shows(empty, backup_failing=0)
    empty.stop()
    _, newest = files(disk)
    assert [stat.S_IMODE(each.stat().st_mode) for each in (disk, newest)] == [0o700, 0o600]
    done = await command("restore", newest, "--data-dir", server.data_dir)
    assert done.stderr == ""
    back = server_at(f"{THURSDAY}T12:02Z", "--backup-dir", disk, data_dir=server.data_dir)
    again = await stack.enter_async_context(Client(back.url, ann.client.token))
    assert [await again.request("GET", path) for path in paths] == before
    await make_admin(back, ann.id)
    assert (await settled(again))["latest"]["bytes"] == newest.stat().st_size
    assert len(files(disk)) == 2


async def test_of_several_servers_one_backs_up_and_each_knows_who_is_online(
    outside, start_server, new_admin, room, tmp_path
):
    one, two = await asyncio.gather(
        *(
            asyncio.to_thread(start_server, redis_url=outside.url, backup_dir=tmp_path)
            for _ in range(2)
        )
    )
    admin = await new_admin(one)
    [bob], _ = await room("Bob", on=two), await room("ann", on=one)

    async def are_online(*names):
        return tuple(each["name"] for each in (await status_of(admin))["online"]) == names

    await eventually(lambda: are_online("ann", "Bob"))
    await bob.__aexit__()
    await eventually(lambda: are_online("ann"))
    assert not (await settled(admin))["beside_data"]
    assert len(files(tmp_path)) == len(one.logged("Backed up") + two.logged("Backed up")) == 1


async def test_with_an_outside_redis_and_no_folder_there_are_none(outside, start_server, new_admin):
    server = start_server(redis_url=outside.url, backup_dir="")
    status = await status_of(await new_admin(server))
    assert (status["backups"], status["free_bytes"], status["can_store"]) == (None, None, True)
    assert status["data_bytes"] > 0
    assert "It makes no backups" in server.greeting
    assert not list(server.data_dir.iterdir())


async def test_a_download_has_no_secret_deal_and_can_be_restored(
    start_server, new_admin, room, stack, tmp_path
):
    server = start_server(backup_dir="")
    admin = await new_admin(server)
    await settled(admin)
    await room("Bob", on=server, deck=DECK)
    await play_daily(server, admin, 3)
    await jobs_done(server.redis_url)
    deal = await stored_deal(server, (await admin.request("GET", "/api/daily"))["day"])
    assert (await back_up_now(admin))["beside_data"]
    async with httpx.AsyncClient(headers={"Authorization": f"Bearer {admin.token}"}) as http:
        download = await http.get(f"{server.url}/api/admin/backups/latest")
    (copy := tmp_path / "copy.jsonl.gz").write_bytes(download.content)
    decks = [json.dumps(deck, separators=(",", ":")) for deck in (deal["deck"], DECK)]
    whole, shared = text_of(files(server.data_dir / "backups")[-1]), text_of(copy)
    for secret in (*decks, deal["seed"], deal["salt"]):
        assert (secret in whole, secret in shared) == (True, False)
    deeds = (await admin.request("GET", "/api/admin/log"))["deeds"]
    assert [deed["action"] for deed in deeds] == ["download_backup", "back_up"]

    assert (await command("restore", copy, "--data-dir", tmp_path / "new")).stderr == ""
    back = start_server(data_dir=tmp_path / "new")
    again = await stack.enter_async_context(Client(back.url, admin.token))
    assert (await again.request("GET", "/api/daily"))["result"]["cards"] == 3
    await again.request("GET", "/api/players/me/export")
    await again.request("DELETE", "/api/players/me")
    await jobs_done(back.redis_url)


async def test_a_failure_shows_on_the_page_in_the_log_and_in_the_metrics_until_it_is_mended(
    start_server, new_admin, stack, tmp_path
):
    folder = tmp_path / "backups"
    folder.touch()
    server = start_server("--metrics-port=0", backup_dir=folder)
    admin = await new_admin(server)
    assert (await settled(admin))["trouble"] == "unwritable"
    await shows(server, backup_failing=1, backup_timestamp_seconds=0)
    assert "--backup-dir" in server.logged("A backup failed")[0]["remedy"]

    folder.unlink()
    db = await stack.enter_async_context(open_database(server.redis_url))
    await BackupStore(db).note_disk(folder, tmp_path)  # It is no mount now.
    assert ((await back_up_now(admin))["trouble"], folder.exists()) == ("no_disk", False)

    await BackupStore(db).note_disk(folder, mount_point(folder))
    async with db.journal.held():  # The backup waits for this, and is killed meanwhile.
        known = set(psutil.Process(server.process.pid).children())
        await admin.request("POST", "/api/admin/backups")
        [child] = await until(
            lambda: [
                each
                for each in set(psutil.Process(server.process.pid).children()) - known
                if each.nice() == min(psutil.Process().nice() + 10, 19)
            ]
        )
        child.kill()
        assert ((await settled(admin))["trouble"], files(folder)) == ("interrupted", [])

    mended = await back_up_now(admin)
    assert (mended["trouble"], len(files(folder))) == (None, 1)
    await shows(server, backup_failing=0, backup_timestamp_seconds=mended["latest"]["at"] / 1000)
    assert not await db.keyspace.has(journal.JOURNAL())


@pytest.mark.parametrize("sample", [FORMAT_1, FORMAT_2], ids=lambda s: s.format)
async def test_whichever_command_migrates_first_saves_the_data_as_its_release_would(
    start_redis, sample, tmp_path
):
    redis = start_redis()
    lasting = [p.model_copy(update={"ttl_ms": p.ttl_ms and 3_600_000}) for p in sample.pieces]
    await load_as_it_was(redis.url, lasting)
    where = "--redis-url", redis.url, "--backup-dir", tmp_path
    done = await asyncio.gather(*(command("admin", "find", "ann", *where) for _ in range(2)))
    assert [each.returncode for each in done] == [0, 0]
    [file] = files(tmp_path)
    assert f"-format-{sample.format}." in file.name
    heading, *lines = map(json.loads, gzip.decompress(file.read_bytes()).splitlines())
    original = json.loads(sample.path.read_text().partition("\n")[0])
    assert (heading["format"], heading["steps"]) == (sample.format, original.get("steps", 0))
    assert not any(line.get("base64") for line in lines)
    saved = {piece.key: sorted(piece.rows) for piece in read(file)[1]}
    assert saved.keys() <= {p.key for p in sample.pieces}  # Its release would refuse any other.
    lost = {p.key for p in sample.pieces if saved.get(p.key) != sorted(p.rows)}
    fleeting = "link|quota|pruning|stock|recalls|quick|erasures|presence|payer|journal|changes}"
    assert [key for key in lost if not re.search(fleeting, key)] == []


async def test_nothing_is_migrated_if_the_backup_would_fill_the_disk(
    start_redis, monkeypatch, tmp_path
):
    redis = start_redis()
    await load_as_it_was(redis.url, FORMAT_2.pieces)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(total=2**40, free=2**26))
    with pytest.raises(CannotStart, match=r"too little room.*--backup-dir none"):
        await back_up_and_migrate(redis.url, tmp_path, None)
    assert redis.client.get("format") == "2"
    assert files(tmp_path) == []


async def test_half_restored_data_is_not_saved(start_redis, tmp_path):
    async with open_database(start_redis().url) as db:
        before_copying(db, PLAYER, lambda: db.redis.call("SET", RESTORING(), "{}"))
        with pytest.raises(Inconsistent, match="being restored"):
            await back_up(db, tmp_path / "backup.jsonl.gz")
    assert files(tmp_path) == []
