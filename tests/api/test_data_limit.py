"""The limit on the lasting data that one address adds in a day."""

import random

import pytest
from redis.asyncio import Redis

from canfield_client import Refusal
from canfield_race.features.profiles.store import RESULTS
from canfield_race.features.records import service as records
from canfield_race.features.records.store import RECORD, RecordStore, pack
from canfield_race.live.store import LOG
from canfield_race.settings import ServerSettings
from canfield_race.storage.ids import random_id
from canfield_race.storage.quotas import QUOTA
from tests.games import DECK, WINNING_LINE
from tests.jobs import jobs_done

USED = QUOTA("lasting data", "127.0.0.1")
OVER = "has stored its 50 MB of games for the day"


async def test_at_the_limit_new_data_is_refused_and_a_run_in_progress_is_recorded(
    outside, on, race, guest
):
    [ann], bob = await race("Ann", on=on, deck=DECK, practice=True), await guest(on=on)
    daily = await bob.request("POST", "/api/daily/attempt")
    outside.client.incrby(USED, 50_000_000)
    await ann.play(*WINNING_LINE)
    record = (await ann.phase("results")).record
    assert (await ann.client.record(ann.code, 1)).runs[0].moves == WINNING_LINE
    assert await bob.request("POST", "/api/daily/attempt") == daily

    for path, body in {
        "players": {},
        "rooms": {},
        "quick": {},
        "daily/attempt": {},
        "groups": {"name": "Club"},
        "challenges": {"record": record, "player": ann.id},
    }.items():
        with pytest.raises(Refusal, match=OVER):
            await ann.client.request("POST", f"/api/{path}", **body)
    assert 0 < outside.client.ttl(USED) <= 24 * 3600


async def test_a_round_is_counted_at_no_less_than_the_memory_that_it_takes(start_server, race):
    server = start_server()
    [ann] = await race("Ann", on=server, deck=DECK)
    async with Redis.from_url(server.redis_url) as redis:
        before = int(await redis.get(USED))
        await ann.play(*WINNING_LINE)
        record = (await ann.phase("results")).record
        taken = [await redis.memory_usage(key) for key in (RECORD(record), RESULTS(ann.id))]
        assert sum(taken) <= int(await redis.get(USED)) - before <= 2 * sum(taken)


async def test_a_room_that_resumes_a_long_run_is_counted_with_its_moves(server, db, race, redis):
    [ann] = await race("Ann", deck=DECK, practice=True)
    await ann.finish()
    record = await RecordStore(db).get((await ann.phase("results")).record)
    moves = {"moves": ("d",) * 9999, "times_ms": tuple(range(0, 999_900, 100))}
    long = {"id": random_id(), "runs": (record.runs[0].model_copy(update=moves),)}
    await RecordStore(db).save(record.model_copy(update=long))
    await jobs_done(server.redis_url)

    before, resume = (
        int(await redis.get(USED)),
        {"record": long["id"], "player": ann.id, "seq": 9999},
    )
    room = await ann.client.request("POST", "/api/rooms", practice=True, resume=resume)
    taken = await redis.memory_usage(LOG(room["code"]), samples=0)
    assert 100_000 < taken <= int(await redis.get(USED)) - before <= 2 * taken


async def test_a_class_of_100_can_each_win_50_rounds_a_day_in_full_rooms(race):
    [ann] = await race("Ann", deck=DECK)
    await ann.play(*WINNING_LINE)
    await ann.phase("results")
    record = await ann.client.record(ann.code, 1)
    [run], [place] = record.runs, record.standings
    times = tuple(sorted(random.Random(1).sample(range(600_000), len(run.moves))))
    pupils = [{"player": f"{n:024}", "times_ms": times} for n in range(32)]
    runs = tuple(run.model_copy(update=pupil) for pupil in pupils)
    alone = record.model_copy(update={"runs": runs[:1]})  # Like runs would compress too well.
    full = record.model_copy(update={"runs": runs, "standings": (place,) * 32})
    assert (
        records.size_of(full, 32 * len(pack(alone))) / 32 * 100 * 50
        < ServerSettings().data_limit_mb * 1_000_000
    )


async def test_practice_again_and_again_over_one_socket_meets_the_limit(start_server, race):
    [ann] = await race("Ann", on=start_server(data_limit_mb=0.01), deck=DECK, practice=True)
    while not ann.refusals:
        assert ann.room.round < 10
        await ann.finish()
        await ann.phase("results")
        await ann.start()
        await ann.until(lambda: ann.refusals or ann.room.phase == "racing")
    assert "has stored its 0.01 MB of games" in ann.refusals[0].message
    assert await ann.client.record(ann.code, ann.room.round)
