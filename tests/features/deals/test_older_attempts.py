"""Attempts that were stored in formats 1 and 2, in a Redis that is upgraded or in a backup."""

import json

import msgspec
import pytest

from canfield_race.features.challenges import service as challenges
from canfield_race.features.challenges.store import CHALLENGE, StoredChallenge
from canfield_race.features.daily.store import DAILY_DEALS, decode_deal, encode_deal
from canfield_race.features.deals.store import ATTEMPT_ROOM, ATTEMPTED, ATTEMPTS, AttemptStore
from canfield_race.features.players.store import PLAYER
from canfield_race.maintenance import migration
from canfield_race.storage.database import open_database
from tests.operating.sample import FORMAT_1, FORMAT_2, load_as_it_was, restore_from


def old_rooms(pieces):
    """The room of each attempt, by its deal's id and its player."""
    rooms = {}
    for piece in pieces:
        match piece.key.split(":"):
            case ["daily", day, "rooms"]:
                rooms |= {(day, player): json.loads(codes) for player, codes in piece.rows}
            case ["challenge", tag, "room", player]:
                rooms[tag.strip("{}"), player] = json.loads(piece.rows[0][0])
    return rooms


def old_attempts(pieces):
    [piece] = [each for each in pieces if each.key.endswith("}:attempts")]
    return piece.key.split(":")[1].strip("{}"), piece


@pytest.mark.parametrize("restored", [False, True], ids=["upgraded", "restored"])
@pytest.mark.parametrize(("sample", "rooms"), [(FORMAT_1, 2), (FORMAT_2, 4)], ids=["1", "2"])
async def test_attempts_keep_their_rooms_and_places_and_lose_their_names(
    start_redis, sample, rooms, restored
):
    redis, pieces = start_redis(), sample.pieces
    if restored:
        await migration.migrate(redis.url)
        async with open_database(redis.url) as db:
            await restore_from(sample.path, db)
    else:
        await load_as_it_was(redis.url, pieces)
        await migration.migrate(redis.url)

    challenge_id, stored = old_attempts(pieces)
    async with open_database(redis.url) as db:
        assert len(old_rooms(pieces)) == rooms
        for (deal, player), codes in old_rooms(pieces).items():
            if redis.client.exists(PLAYER(player)):
                assert [dict(each) for each in await AttemptStore(db).rooms(deal, [player])] == [
                    codes
                ]
                assert redis.client.ttl(ATTEMPT_ROOM(deal, player)) > 0
                assert redis.client.ttl(ATTEMPTED(player)) > 0
        shown = await challenges.show(db, challenge_id, None)
    added = {"record": None, "program": False, "emoji": None}
    then = [json.loads(text) | added for _, text in stored.rows]
    assert [dict(each) for each in shown.attempts] == then
    assert "Cy" not in str(redis.client.hvals(ATTEMPTS(challenge_id)))
    assert redis.client.keys("challenge:*:*") + redis.client.keys("daily:*:rooms") == []


@pytest.mark.parametrize("reason", ["banned", "raced"])
async def test_an_old_attempt_that_does_not_count_is_not_listed(start_redis, reason):
    redis, pieces = start_redis(), FORMAT_1.pieces
    challenge_id, stored = old_attempts(pieces)
    [(player, attempt)] = stored.rows
    await load_as_it_was(redis.url, pieces)
    if reason == "banned":
        redis.client.hset(PLAYER(player), "banned", 1)
    else:  # Format 1 let the challenger list an attempt at their own run.
        challenger = json.loads(redis.client.get(f"challenge:{{{challenge_id}}}"))["player"]
        redis.client.hset(stored.key, challenger, attempt.replace(player, challenger))
    await migration.migrate(redis.url)
    async with open_database(redis.url) as db:
        shown = await challenges.show(db, challenge_id, None)
    expected = [] if reason == "banned" else [player]
    assert ([each.player for each in shown.attempts], shown.tried) == (expected, len(expected))


def test_format_1s_daily_deals_and_challenges_are_written_again_byte_for_byte():
    [deals] = [piece.rows for piece in FORMAT_1.pieces if DAILY_DEALS.matches(piece.key)]
    assert [[day, encode_deal(decode_deal(text))] for day, text in deals] == deals
    [[[run]]] = [piece.rows for piece in FORMAT_1.pieces if CHALLENGE.matches(piece.key)]
    assert msgspec.json.encode(msgspec.json.decode(run, type=StoredChallenge)).decode() == run
