import secrets

import pytest

from canfield_race.store import keys
from canfield_race.store.client import RedisClient
from canfield_race.store.logs import NO_LOG, Head, Logs
from canfield_race.store.pipeline import Unavailable


@pytest.fixture
async def client(server):
    client = await RedisClient.open(server.redis_url)
    yield client
    await client.close()


@pytest.fixture
def code():
    return secrets.token_hex(6)


def append(logs, code, head, events):
    return logs.append(logs.draft(code, head, events))


def told(missed):
    return [entry.events for entry in missed.entries], missed.from_start


async def test_an_append_to_an_old_head_is_turned_down_and_told_what_it_missed(client, code):
    logs = Logs(client)
    first, _ = await append(logs, code, NO_LOG, b"one")
    await append(logs, code, first, b"two")
    stored, missed = await append(logs, code, first, b"rival")
    assert (stored, told(missed)) == (None, (["two"], False))
    assert 0 < await client.call("TTL", keys.log(code)) <= 24 * 3600


async def test_a_head_from_another_history_or_behind_the_trim_gets_the_whole_log(client, code):
    logs = Logs(client)
    first, _ = await append(logs, code, NO_LOG, b"one")
    _, missed = await append(logs, code, Head(first.offset, "restored"), b"two")
    assert told(missed) == (["one"], True)
    second, _ = await append(logs, code, first, b"two")
    await logs.trim(code, second.offset)
    assert told((await append(logs, code, first, b""))[1]) == (["two"], True)


async def test_an_append_whose_reply_is_lost_is_stored_once(client, code, monkeypatch):
    logs, run = Logs(client), client.run_on
    first, _ = await append(logs, code, NO_LOG, b"one")

    async def lose_the_reply(*args):
        monkeypatch.setattr(client, "run_on", run)
        await run(*args)
        raise Unavailable

    monkeypatch.setattr(client, "run_on", lose_the_reply)
    stored, missed = await append(logs, code, first, b"two")
    assert (stored.offset, told(missed)) == (2, ([], False))
    assert await client.call("XLEN", keys.log(code)) == 2


async def test_appends_that_share_a_call_stand_or_fall_alone(client, code):
    logs, codes = Logs(client), [f"{code}{n}" for n in range(4)]
    heads = [(await append(logs, each, NO_LOG, b"one"))[0] for each in codes]
    await append(logs, codes[1], heads[1], b"rival")
    entries = [b'1 2 "3" \\n 4', b"late", b"", "\u2660 \u2028".encode()]
    assert await logs.try_all(list(map(logs.draft, codes, heads, entries))) == [
        True,
        False,
        True,
        True,
    ]
    stored = [told((await append(logs, each, NO_LOG, b""))[1])[0] for each in codes]
    assert stored == [
        ["one", entries[0].decode()],
        ["one", "rival"],
        ["one"],
        ["one", entries[3].decode()],
    ]


async def test_a_flushed_script_is_loaded_again(client, code, redis):
    await redis.script_flush()
    assert (await append(Logs(client), code, NO_LOG, b"one"))[0].offset == 1
