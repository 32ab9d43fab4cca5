"""A group's boards come from the public boards, and must agree with its members' results."""

import random
from datetime import date

from canfield_race.features.daily.rules import days_between, month_of
from canfield_race.features.daily.store import BoardChanges
from canfield_race.features.groups import service as groups
from canfield_race.features.leaderboards import duties as leaderboards
from canfield_race.features.leaderboards.rules import Span, stored_spans
from canfield_race.features.leaderboards.service import Boards, Query
from canfield_race.features.leaderboards.store import BOARD, DEPARTED
from canfield_race.features.players.store import PlayerStore
from canfield_race.features.profiles.rules import total, week_of
from canfield_race.features.profiles.store import HistoryStore
from canfield_race.room.scoring import Score
from canfield_race.wire.players import Player
from tests import moderating
from tests.daily import a_result

DAYS = days_between(date(2003, 12, 1), date(2004, 2, 8))


async def test_long_boards_follow_bots_bans_strikes_deletions_and_retention(db, redis):
    rng, boards = random.Random(1), Boards(db)
    played = {name: {} for name in ("long-ann", "long-bob", "long-bot", "long-gone", "outsider")}
    for player, results in played.items():
        await PlayerStore(db).create(Player(id=player, name=player, bot=player == "long-bot"))
        for day in [DAYS[3], DAYS[40], *rng.sample(DAYS[7:14] + DAYS[21:], 20)]:
            cards, time_ms = rng.randint(1, 52), 100 * rng.randrange(12_000)
            results[day] = a_result(record=f"{player}{day}", day=day, cards=cards, time_ms=time_ms)
        for result in results.values():
            await HistoryStore(db).add(player, result)
        await leaderboards.repost(db, player, list(results))
    del played["outsider"]

    def scores(days):
        totals = {player: total(map(results.get, days)) for player, results in played.items()}
        return {player: score for player, score in totals.items() if score}

    async def check():
        members = tuple(played)
        # In a server's first week, all time is a part of a week.
        long = (Span("all", DAYS), Span("all", DAYS[:5]), Span("month", month_of(DAYS[40])))
        for span in (*long, *stored_spans([DAYS[3], DAYS[40]])):
            board = await boards.read(Query(span, members), None)
            assert {e.player: Score(e.cards, e.time_ms) for e in board.standings} == scores(
                span.days
            )
        weeks = filter(None, (scores(week_of(monday)) for monday in DAYS[::7]))
        best = [min(week.items(), key=lambda pair: pair[1].order) for week in weeks]
        found = (await boards.of_group(Span("all", DAYS), members)).weeks
        assert [(*week.players, week.score) for week in found] == best

    await check()
    for player in ("long-ann", "long-bot"):
        await moderating.set_struck(db, player, str(DAYS[40]), True)
        del played[player][DAYS[40]]
        await check()
        await moderating.set_banned(db, player, True)
        results, played[player] = played[player], {}
        await check()
        await moderating.set_banned(db, player, False)
        played[player] = results

    alias = await PlayerStore(db).alias("long-gone")
    await groups.create(db, "long-gone", "Club")
    await leaderboards.erase(db, "long-gone", alias)
    played[alias] = played.pop("long-gone")
    await check()

    # A retention that has reached a Monday has removed its week's board, but not its later days'.
    await redis.delete(BOARD(DAYS[0], DAYS[6]), DEPARTED(DAYS[0], DAYS[6]))
    await BoardChanges(db).announce()
    await check()
