import random
from collections import Counter
from datetime import date

import pytest

from canfield_race.community import leaderboards
from canfield_race.community.leaderboards import Query
from canfield_race.race.scoring import Score, score
from canfield_race.store.store import open_store
from canfield_race.wire.http import Player
from canfield_race.wire.profile import Result

DAYS = (date(2001, 2, 3),)


def result(cards, time_ms):
    fixed = {"record": "r", "at": 0, "kind": "daily", "grade": "easy", "rank": 1, "runs": 1}
    return Result(
        day=DAYS[0], cards=cards, time_ms=time_ms, fresh=True, won=False, rivals={}, **fixed
    )


@pytest.fixture
async def store(server):
    async with open_store(server.redis_url) as store:
        yield store


async def test_stored_order_your_rank_and_the_printed_times_never_disagree(store):
    rng = random.Random(1)
    scores = {
        f"p{n:03}": score(
            rng.choice([1, 2, 51, 52]), rng.choice([0, 1_199_500]) + rng.randrange(500)
        )
        for n in range(120)
    }
    for player, each in scores.items():
        await store.players.create(Player(id=player, name=player))
        await store.histories.add(player, result(each.cards, each.time_ms))
        await leaderboards.repost(store, player, DAYS)
        await leaderboards.repost(store, player, DAYS)

    def printed(entry):
        return -entry.cards, f"{entry.time_ms / 1000:06.1f}"

    pages = [await leaderboards.read(store, Query(DAYS, offset=n)) for n in range(0, 150, 25)]
    entries = [entry for page in pages for entry in page.standings]
    assert {entry.player: Score(entry.cards, entry.time_ms) for entry in entries} == scores
    assert entries == sorted(entries, key=printed)
    for position, entry in enumerate(entries):
        ahead = sum(printed(other) < printed(entry) for other in entries)
        own = await leaderboards.read(store, Query(DAYS, entry.player))
        assert (own.you, entry.rank) == (entry, ahead + 1)
        assert own.neighbours == tuple(entries[max(position - 2, 0) : position + 3])
        assert own.percentile == 100 * (119 - ahead) // 119
    assert {bar.cards: bar.players for bar in own.histogram} == Counter(e.cards for e in entries)
    assert await leaderboards.read(store, Query(DAYS, entry.player, tuple(scores))) == own
