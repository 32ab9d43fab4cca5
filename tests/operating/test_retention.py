import asyncio
import inspect
from datetime import date, timedelta

import pytest

from canfield_client import Refusal
from canfield_race.storage import keys, kinds
from tests.daily import play_daily
from tests.operating.sample import FACTS, MOMENT, load_as_it_was
from tests.sockets import until


def without_lifetime(redis):
    return {key for key in redis.client.scan_iter() if redis.client.ttl(key) == -1}


def test_every_key_has_one_kind_so_that_backups_find_it():
    names = [value for name, value in vars(keys).items() if name.isupper() and type(value) is str]
    for _, make in inspect.getmembers(keys, inspect.isfunction):
        parameters = inspect.signature(make).parameters.values()
        names.append(make(*(date.min if p.annotation is date else "x" for p in parameters)))
    for name in set(names) - {keys.IDLE_CHANNEL}:
        assert sum(kinds.among(name, kind) for kind in kinds.ALL) == 1, name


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
    server.stop()

    assert [key for key in redis.client.scan_iter() if not kinds.is_ours(key)] == []
    lasting = without_lifetime(redis) - {keys.DUE}  # The sweep empties it.
    assert [key for key in lasting if not kinds.among(key, *kinds.LASTING)] == []
    assert lasting >= {keys.record(record), keys.player(ann.id), keys.results(ann.id)}
    assert not lasting & {keys.record(practised), keys.player(idler.id)}


@pytest.fixture
def pruned(start_redis, server_at):
    async def after(days):
        redis = start_redis()
        await load_as_it_was(redis.url)
        redis.client.delete(keys.DUE)  # Or its open round would close in the middle of the pass.
        redis.client.delete(*redis.client.keys(keys.practice("*")))  # It would have expired.
        moment = (MOMENT + timedelta(days)).isoformat()
        server = server_at(moment, redis_url=redis.url, retention_days=30)
        [line] = await until(lambda: server.logged("Pruned"))
        await until(lambda: not redis.client.exists(keys.ERASURES))  # The migration had set it.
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
    for gone in (kinds.LEADERBOARDS, kinds.REVIEWS, "*:results", "*:mentions", "*:challenges"):
        assert redis.client.keys(gone) == []
    in_a_group = {keys.player(token.partition(".")[0]) for token in FACTS["tokens"].values()}
    assert {key for key in without_lifetime(redis) if kinds.among(key, kinds.PLAYERS)} == in_a_group
    ann = await sampled("ann", server)
    assert (await ann.request("GET", "/api/players/me/export"))["profile"]["rounds"] == 0
    with pytest.raises(Refusal, match="no such challenge"):
        await ann.request("GET", next(path for path in FACTS["answers"] if "challenges" in path))
