"""The jobs that follow a round or delete a player."""

import asyncio
from types import SimpleNamespace

from redis.asyncio import Redis

from canfield_race.features import rounds
from canfield_race.features.duties import Erasure
from canfield_race.features.groups.store import GROUPS_OF_PLAYER
from canfield_race.features.players.store import PlayerStore
from canfield_race.features.profiles.store import RESULTS, HistoryStore
from canfield_race.features.records.store import RECORD, RecordStore
from canfield_race.features.rounds import FollowUp
from canfield_race.storage.database import open_database
from tests.daily import WEDNESDAY, play_daily
from tests.games import DECK
from tests.jobs import jobs_done, pending_jobs
from tests.servers import command

ME = "/api/players/me"


async def board(client, span="day"):
    found = await client.request("GET", f"/api/daily/today/leaderboard?span={span}")
    return [(entry["name"], entry["cards"]) for entry in found["standings"]]


async def test_a_failing_follow_up_leaves_the_room_alone_and_is_retried(outside, on, race):
    ann, bob = await race("Ann", "Bob", on=on, deck=DECK)
    outside.client.set(RESULTS(ann.id), "Redis refuses to use this as a hash")
    await asyncio.gather(ann.finish(), bob.finish())
    shown = await ann.phase("results")
    assert (await bob.client.record(bob.code, 1)).id == shown.record
    assert (await bob.client.request("GET", f"{ME}/rounds"))["total"] == 1
    assert len(await pending_jobs(outside.url)) == 1

    outside.client.delete(RESULTS(ann.id))
    await jobs_done(outside.url)
    for seat in (ann, bob):
        assert (await seat.client.request("GET", f"{ME}/rounds"))["total"] == 1
        assert not seat.refusals


async def test_recording_a_daily_again_after_its_player_is_deleted_leaves_one_entry(
    server_at, guest, stack
):
    server = server_at(f"{WEDNESDAY}T12:00Z")
    db = await stack.enter_async_context(open_database(server.redis_url))
    ann, bob = await guest("Ann", on=server), await guest(on=server)
    record = await RecordStore(db).as_stored(await play_daily(server, ann, 5))
    await ann.request("DELETE", ME)
    await jobs_done(server.redis_url)

    # The second time, the job sees the record as it was before the erasure rewrote it.
    for code in ("ERASED", "OVERTAKEN"):
        room = SimpleNamespace(
            code=code,
            challenge=None,
            match=None,
            group=None,
            round=None,
            settings=SimpleNamespace(public=False),
        )
        await rounds.record_round(db, room, record)
        await jobs_done(server.redis_url)
        assert await board(bob) == await board(bob, "week") == [("Anonymous", 5)]
        assert ann.id not in (await RecordStore(db).as_stored(record.id)).model_dump_json()
        await db.keyspace.delete(RECORD(record.id))


async def test_a_deletion_hides_the_name_at_once_and_is_finished_after_a_crash(
    outside, on, race, start_server, stack
):
    ann, bob = await race("Annabel", "Bob", on=on, deck=DECK)
    await asyncio.gather(ann.finish(), bob.finish())
    record = (await ann.phase("results")).record
    outside.client.set(GROUPS_OF_PLAYER(ann.id), "This stops the job at its first step")
    await ann.client.request("DELETE", ME)
    assert (await ann.client.request("GET", "/api/session"))["player"] is None
    assert "Annabel" not in str(await bob.client.request("GET", f"/api/records/{record}"))
    db = await stack.enter_async_context(open_database(outside.url))
    assert ann.id in (await RecordStore(db).as_stored(record)).model_dump_json()

    on.kill()
    outside.client.delete(GROUPS_OF_PLAYER(ann.id))
    await asyncio.to_thread(start_server, redis_url=outside.url)
    await jobs_done(outside.url)
    assert ann.id not in (await RecordStore(db).as_stored(record)).model_dump_json()
    assert outside.client.keys(f"*{ann.id}*") == []


async def test_pending_jobs_are_finished_after_a_backup_and_a_restore(
    start_server, guest, tmp_path
):
    server = start_server()
    ann, bob = await guest("Ann", on=server), await guest("Bob", on=server)
    _, record = await asyncio.gather(play_daily(server, ann, 3), play_daily(server, bob, 2))
    async with open_database(server.redis_url) as db, Redis.from_url(server.redis_url) as redis:
        await redis.delete(RESULTS(bob.id))
        tomorrow = db.clock.steady() + 24 * 3600 * 1000
        await db.jobs.add(Erasure(ann.id, at=tomorrow))
        await db.jobs.add(FollowUp("ROOM", record, None, at=tomorrow))
    copy, folder = tmp_path / "copy", tmp_path / "restored"
    assert (await command("backup", copy, "--data-dir", server.data_dir)).returncode == 0
    assert (await command("restore", copy, "--data-dir", folder)).returncode == 0

    restored = await asyncio.to_thread(start_server, data_dir=folder)
    async with open_database(restored.redis_url) as db:
        await jobs_done(restored.redis_url)
        people = await PlayerStore(db).look_up([ann.id, bob.id])
        assert (people[ann.id].deleted, people[bob.id].name) == (True, "Bob")
        assert (await anext(HistoryStore(db).results(bob.id)))[0].record == record
