import secrets
from types import NoneType

import pytest

from canfield_race.live.store import LOG, NO_LOG, Head, LogStore, Missed
from canfield_race.storage.faults import Unavailable


@pytest.fixture
def code():
    return secrets.token_hex(6)


async def append(logs, code, head, events):
    """Returns the head that it would make, and the reply."""
    draft = logs.draft(code, head, events)
    return draft.made, (await logs.append_all([draft]))[0]


def told(missed):
    return [entry.events for entry in missed.entries], missed.from_start


async def test_an_append_to_an_old_head_is_turned_down_and_told_what_it_missed(db, code):
    logs = LogStore(db)
    first, _ = await append(logs, code, NO_LOG, b"one")
    await append(logs, code, first, b"two")
    assert told((await append(logs, code, first, b"rival"))[1]) == (["two"], False)
    assert 0 < await db.redis.call("TTL", LOG(code)) <= 24 * 3600


async def test_a_head_from_another_history_or_behind_the_trim_gets_the_whole_log(db, code):
    logs = LogStore(db)
    first, _ = await append(logs, code, NO_LOG, b"one")
    _, missed = await append(logs, code, Head(first.offset, "restored"), b"two")
    assert told(missed) == (["one"], True)
    second, _ = await append(logs, code, first, b"two")
    await logs.trim(code, second.offset)
    assert told((await append(logs, code, first, b""))[1]) == (["two"], True)


async def test_an_append_that_is_sent_again_is_stored_once_and_finds_itself(db, code):
    logs = LogStore(db)
    first, _ = await append(logs, code, NO_LOG, b"one")
    draft = logs.draft(code, first, b"two")
    assert await logs.append_all([draft]) == [None]
    [missed] = await logs.append_all([draft])
    assert [entry.head for entry in missed.entries] == [draft.made]
    assert await db.redis.call("XLEN", LOG(code)) == 2


async def test_appends_that_share_a_call_stand_or_fall_alone(db, code):
    logs, codes = LogStore(db), [f"{code}{n}" for n in range(5)]
    heads = [(await append(logs, each, NO_LOG, b"one"))[0] for each in codes]
    await append(logs, codes[1], heads[1], b"rival")
    await db.redis.call("SET", LOG(codes[4]), "no stream", "EX", 60)
    entries = [b'1 2 "3" \\n 4', b"late", b"", "\u2660 \u2028".encode(), b"lost"]
    replies = await logs.append_all(list(map(logs.draft, codes, heads, entries)))
    await db.redis.call("DEL", LOG(codes[4]))
    assert [type(reply) for reply in replies] == [NoneType, Missed, NoneType, NoneType, Unavailable]
    assert "WRONGTYPE" in str(replies[4].__cause__)
    stored = [told((await append(logs, each, NO_LOG, b""))[1])[0] for each in codes[:4]]
    assert stored == [
        ["one", entries[0].decode()],
        ["one", "rival"],
        ["one"],
        ["one", entries[3].decode()],
    ]


async def test_a_flushed_script_is_loaded_again(db, code, redis):
    await redis.script_flush()
    assert (await append(LogStore(db), code, NO_LOG, b"one"))[1] is None
