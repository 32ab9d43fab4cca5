"""A challenge with many attempts."""

from types import SimpleNamespace

import pytest

from canfield_race.features.challenges import store as challenges_store
from canfield_race.features.daily import store as daily_store
from canfield_race.features.deals import store as deals_store
from canfield_race.storage import keys, kinds
from canfield_race.storage.timeline import BATCH
from canfield_race.wire.http import Attempt
from canfield_race.wire.profile import Export
from tests.games import DECK
from tests.operating.sample import PIECES

ME = "/api/players/me"
MANY = 2 * BATCH + 50


@pytest.fixture
async def practised(race):
    """A player, and the record of their one round of practice."""
    [ann] = await race("Annabel", deck=DECK, practice=True)
    await ann.finish()
    return ann.client, (await ann.phase("results")).record


def test_what_format_1_stored_is_written_again_byte_for_byte():
    codecs = {
        keys.attempts("*"): challenges_store.ATTEMPT,
        keys.DAILY_DEALS: SimpleNamespace(
            encode=daily_store.encode_deal, decode=daily_store.decode_deal
        ),
        kinds.CHALLENGES: challenges_store.CHALLENGE,
        kinds.DAILY_ROOMS: deals_store.ROOM_CODES,
    }
    for kind, codec in codecs.items():
        texts = [row[-1] for piece in PIECES if kinds.among(piece.key, kind) for row in piece.rows]
        assert texts
        assert [codec.encode(codec.decode(text)) for text in texts] == texts


async def test_a_challenges_attempts_are_paged_with_totals_and_all_exported(
    practised, guest, redis
):
    (ann, record), bob = practised, await guest()
    challenge = (await ann.request("POST", "/api/challenges", record=record, player=ann.id))["id"]
    players = [bob.id, *(f"p{n}" for n in range(1, MANY))]
    fixed = {"name": "Tried", "cards": 1, "time_ms": 0, "record": None}
    attempts = {
        player: Attempt(player=player, at=n, outcome="lost" if n % 5 else "won", **fixed)
        for n, player in enumerate(players)
    }
    texts = {player: attempt.model_dump_json() for player, attempt in attempts.items()}
    await redis.hset(keys.attempts(challenge), mapping=texts)

    path = f"/api/challenges/{challenge}"
    pages = [await bob.request("GET", f"{path}?offset={n}") for n in range(0, MANY, 100)]
    assert [each["player"] for page in pages for each in page["attempts"]] == players[::-1]
    for page in [*pages, await bob.request("GET", f"{path}?limit=0")]:
        assert (page["tried"], page["beaten"], page["own"]["at"]) == (MANY, MANY // 5, 0)
    [exported] = Export(**await ann.request("GET", f"{ME}/export")).challenges
    assert [attempt.player for attempt in exported.attempts] == players[::-1]
