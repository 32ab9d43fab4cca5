import random
from collections import Counter
from datetime import date

import pytest

from canfield_race.features.leaderboards import duties as leaderboards
from canfield_race.features.leaderboards.rules import Span, stored_spans
from canfield_race.features.leaderboards.service import Boards, Query
from canfield_race.features.leaderboards.store import BoardStore
from canfield_race.features.players.store import PlayerStore
from canfield_race.features.profiles.store import HistoryStore
from canfield_race.room.scoring import Score, score
from canfield_race.wire.players import Player
from canfield_race.wire.profiles import Result
from tests import moderating

DAYS = (date(2001, 2, 3),)
SPAN = Span.day(*DAYS)


def result(cards, time_ms):
    fixed = {"record": "r", "at": 0, "kind": "daily", "grade": "easy", "rank": 1, "runs": 1}
    return Result(
        day=DAYS[0], cards=cards, time_ms=time_ms, fresh=True, won=False, rivals={}, **fixed
    )


async def test_stored_order_your_rank_and_the_printed_times_never_disagree(db):
    rng = random.Random(1)
    scores = {
        f"p{n:03}": score(
            rng.choice([1, 2, 51, 52]), rng.choice([0, 1_199_500]) + rng.randrange(500)
        )
        for n in range(120)
    }
    for player, each in scores.items():
        await PlayerStore(db).create(Player(id=player, name=player))
        await HistoryStore(db).add(player, result(each.cards, each.time_ms))
        await leaderboards.repost(db, player, DAYS)
        await leaderboards.repost(db, player, DAYS)

    def printed(entry):
        return -entry.cards, f"{entry.time_ms / 1000:06.1f}"

    boards = Boards(db)
    pages = [await boards.read(Query(SPAN, offset=n), None) for n in range(0, 150, 25)]
    entries = [entry for page in pages for entry in page.standings]
    assert {entry.player: Score(entry.cards, entry.time_ms) for entry in entries} == scores
    assert entries == sorted(entries, key=printed)
    for position, entry in enumerate(entries):
        ahead = sum(printed(other) < printed(entry) for other in entries)
        own = await boards.read(Query(SPAN), entry.player)
        assert (own.you, entry.rank) == (entry, ahead + 1)
        assert own.neighbours == tuple(entries[max(position - 2, 0) : position + 3])
        assert own.percentile == 100 * (119 - ahead) // 119
    assert {bar.cards: bar.players for bar in own.histogram} == Counter(e.cards for e in entries)
    viewers = [*scores, "stranger", None]
    one_by_one = [await boards.read(Query(SPAN), viewer) for viewer in viewers]
    assert await boards.read_for_each(Query(SPAN), viewers) == one_by_one
    assert await boards.read_for_each(Query(SPAN, tuple(scores)), viewers) == one_by_one


@pytest.mark.parametrize("banned", [True, False])
async def test_a_ban_or_its_lifting_during_a_dailys_close_has_the_last_word(
    db, monkeypatch, banned
):
    player, day = f"racer-{banned}", date(2001, 3, 1 + 10 * banned)
    await PlayerStore(db).create(Player(id=player, name=player))
    await PlayerStore(db).update(player, banned=int(not banned))
    await HistoryStore(db).add(player, result(9, 100).model_copy(update={"day": day}))
    post, overtaken = BoardStore.post, set()

    async def post_after_the_operator(store, span, *entry):
        """The whole of the operator's command runs between the close's read and its write."""
        if not overtaken:
            overtaken.add(span)
            await moderating.set_banned(db, player, banned)
        await post(store, span, *entry)

    monkeypatch.setattr(BoardStore, "post", post_after_the_operator)
    await leaderboards.repost(db, player, [day])
    assert overtaken
    for span in stored_spans([day]):
        assert (await Boards(db).read(Query(span), None)).total == (0 if banned else 1)
