"""What a player's results add up to."""

import asyncio
import heapq
from datetime import date

from canfield_race.community.daily import days_of
from canfield_race.race.days import streaks
from canfield_race.race.progress import figures
from canfield_race.store import keys
from canfield_race.store.store import Store
from canfield_race.wire.http import Player
from canfield_race.wire.profile import PracticeHistory, Profile, Rival

RIVALS = 20


async def profile(store: Store, player: Player, today: date) -> Profile:
    summary = await store.summaries.of(player.id)
    practice = await store.summaries.of_practice(player.id)
    streak, best_streak = streaks(*await days_of(store, player.id), today)
    # Among rivals who were met equally often, the one who was first met most recently comes first.
    met = heapq.nlargest(RIVALS, reversed(summary.rivals.items()), key=lambda pair: sum(pair[1]))
    accounts = await asyncio.gather(*(store.players.get(rival) for rival, _ in met))
    return Profile(
        player=player,
        streak=streak,
        best_streak=best_streak,
        rounds=summary.rounds,
        wins=summary.wins,
        win_streak=summary.win_streak or 0,
        completed=summary.completed,
        bankroll=summary.bankroll,
        bests=tuple(summary.bests),
        rivals=tuple(
            Rival(player=rival, name=account.player.name, wins=wins, ties=ties, losses=losses)
            for (rival, (wins, ties, losses)), account in zip(met, accounts, strict=True)
            if account
        ),
        progress=figures(summary.tallies),
        practice=figures(practice.tallies),
    )


async def practice_page(store: Store, player_id: str, offset: int, limit: int) -> PracticeHistory:
    total, results = await store.histories.page(player_id, offset, limit, practice=True)
    replays_since = store.clock.now() - keys.PRACTICE_LIFETIME_S * 1000
    return PracticeHistory(total=total, results=tuple(results), replays_since=replays_since)
