"""What a server stored in format 2 must open whole in every later release."""

import json
from datetime import UTC, datetime

import pytest

from canfield_client import Client
from canfield_race.room import codec
from tests.games import WINS
from tests.operating.sample import (
    FIXTURES,
    cut_to,
    entries_in,
    event_types,
    kinds_of_key,
    load_as_it_was,
    read,
)
from tests.servers import command
from tests.sockets import eventually

SAMPLE = FIXTURES / "format-2.jsonl"
FACTS = json.loads(SAMPLE.with_suffix(".facts.json").read_bytes())
TAKEN_AT, PIECES = read(SAMPLE)
MOMENT = datetime.fromtimestamp(TAKEN_AT / 1000, UTC).isoformat()


@pytest.fixture
def players_on(stack):
    async def players(server):
        tokens = FACTS["tokens"].values()
        return [await stack.enter_async_context(Client(server.url, token)) for token in tokens]

    return players


def parsed(entry):
    """A set is stored as a list in no particular order."""

    def with_sets(fields):
        sets = ("removed", "muted", "banned", "barred")
        return fields | {n: set(fields[n]) for n in sets if isinstance(fields.get(n), list)}

    return json.loads(entry, object_hook=with_sets)


def test_the_sample_has_all_51_kinds_of_key_and_35_types_of_event():
    assert (len(kinds_of_key(PIECES)), len(event_types(PIECES))) == (51, 35)


def test_every_stored_event_is_read_with_all_that_it_had():
    for entry in entries_in(PIECES):
        then, now = parsed(entry), parsed(codec.encode(codec.decode(entry)))
        assert cut_to(then, now) == then


async def test_a_restore_keeps_the_clubs_seasons(start_redis, server_at, players_on):
    redis = start_redis()
    done = await command("restore", SAMPLE, "--redis-url", redis.url)
    assert done.returncode == 0, done.stderr
    ann, _ = await players_on(server_at(MOMENT, redis_url=redis.url))
    path = f"/api/groups/{FACTS['group']}/season"
    then, now = FACTS["answers"][f"{path}?number=1"], await ann.request("GET", f"{path}?number=1")
    for part in ("table", "honours"):
        assert cut_to(then[part], now[part]) == then[part]
    # A restore closes the open round, which was the last of its match.
    assert (await ann.request("GET", path))["matches"] == 1


async def test_a_server_opens_all_of_it_and_the_clubs_open_match_plays_on(
    start_redis, server_at, players_on
):
    redis = start_redis()
    await load_as_it_was(redis.url, PIECES)
    ann, bob = await players_on(server_at(MOMENT, redis_url=redis.url))
    for path, then in FACTS["answers"].items():
        assert cut_to(then, await ann.request("GET", path)) == then, path

    group = f"/api/groups/{FACTS['group']}"
    assert (await bob.request("POST", f"{group}/room"))["code"] == FACTS["room"]
    async with ann.join(FACTS["room"]) as winner, bob.join(FACTS["room"]) as other:
        _, line = WINS["rainfall"][0]
        await winner.play(*line[winner.room.seq :])
        await other.finish()
        assert [row.cards for row in (await winner.match_end()).table] == [5 + 52, 4 + 4]

    async def season_has_the_match():
        return (await ann.request("GET", f"{group}/season"))["matches"] == 1

    await eventually(season_has_the_match)
    signed_in = await bob.request("POST", "/api/session", secret=FACTS["recovery_key"])
    assert signed_in["name"] == "Ann"
