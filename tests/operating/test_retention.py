import asyncio
from datetime import timedelta

import pytest

from canfield_client import Refusal
from canfield_race.features.leaderboards.store import BOARD
from canfield_race.features.players.store import PLAYER
from canfield_race.features.profiles.store import PRACTICE_RECORDS, RESULTS
from canfield_race.features.records.store import RECORD, REVIEWS
from canfield_race.storage.compaction import ERASURES
from canfield_race.storage.jobs import DUE
from canfield_race.storage.keys import kind_of
from tests.daily import play_daily
from tests.jobs import jobs_done
from tests.operating.sample import FACTS, MOMENT, load_as_it_was
from tests.sockets import until


def without_lifetime(redis):
    return {key for key in redis.client.scan_iter() if redis.client.ttl(key) == -1}


async def test_in_a_used_redis_every_key_is_meant_to_last_or_has_a_lifetime(
    start_redis, start_server, guest, race, room
):
    redis = start_redis()
    server = start_server(redis_url=redis.url)
    idler, leaver = await guest(on=server), await guest(on=server)
    (ann, bob), [practice], _, _ = await asyncio.gather(
        race("Ann", "Bob", on=server, time_limit=5, public=True),
        race("Cy", on=server, practice=True),
        room("Dee", on=server),
        play_daily(server, leaver, 1),
    )
    await asyncio.gather(ann.finish(), bob.finish(), practice.finish())
    record = (await ann.phase("results")).record
    await ann.client.request("GET", f"/api/records/{record}/reviews/{ann.id}")
    await ann.client.request("POST", "/api/challenges", record=record, player=ann.id)
    await ann.client.request("POST", "/api/groups", name="Club")
    await ann.client.request("POST", "/api/players/me/recovery-key")
    await idler.request("POST", "/api/players/me/link-code")
    await idler.request("POST", "/api/quick")
    await leaver.request("DELETE", "/api/players/me")
    practised = (await practice.phase("results")).record
    await jobs_done(server.redis_url)
    server.stop()

    assert [key for key in redis.client.scan_iter() if not kind_of(key)] == []
    lasting = without_lifetime(redis) - {DUE()}  # The sweep empties it.
    assert [key for key in lasting if kind_of(key).lifetime_s is not None] == []
    assert lasting >= {RECORD(record), PLAYER(ann.id), RESULTS(ann.id)}
    assert not lasting & {RECORD(practised), PLAYER(idler.id)}


@pytest.fixture
def pruned(start_redis, server_at):
    async def after(days):
        redis = start_redis()
        await load_as_it_was(redis.url)
        redis.client.delete(DUE())  # Or its open round would close in the middle of the pass.
        redis.client.delete(*redis.client.keys(PRACTICE_RECORDS("*")))  # It would have expired.
        moment = (MOMENT + timedelta(days)).isoformat()
        server = server_at(moment, redis_url=redis.url, retention_days=30)
        [line] = await until(lambda: server.logged("Pruned"))
        await until(lambda: not redis.client.exists(ERASURES()))  # The migration had set it.
        return redis, server, line["records"]

    return after


async def test_a_retention_keeps_the_rounds_of_its_first_day(pruned, sampled):
    _, server, records = await pruned(days=30)
    rounds = await (await sampled("ann", server)).request("GET", "/api/players/me/rounds")
    assert (records, rounds["total"]) == (0, FACTS["answers"]["/api/players/me/rounds"]["total"])


async def test_a_retention_removes_older_rounds_and_all_that_follows_from_them(pruned, sampled):
    redis, server, records = await pruned(days=31)
    left = {key.partition(":")[0] for key in without_lifetime(redis)} - {"{format}", "{due}"}
    assert records == 4
    assert left == {
        "format",
        "address",
        "codes",
        "daily",
        "leaderboard",
        "player",
        "group",
        "recovery",
    }
    for gone in (BOARD.pattern, REVIEWS.pattern, "*:results", "*:mentions", "*:challenges"):
        assert redis.client.keys(gone) == []
    in_a_group = {PLAYER(token.partition(".")[0]) for token in FACTS["tokens"].values()}
    assert {key for key in without_lifetime(redis) if PLAYER.matches(key)} == in_a_group
    ann = await sampled("ann", server)
    assert (await ann.request("GET", "/api/players/me/export"))["profile"]["rounds"] == 0
    with pytest.raises(Refusal, match="no such challenge"):
        await ann.request("GET", next(path for path in FACTS["answers"] if "challenges" in path))
