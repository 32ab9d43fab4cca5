"""What a player's results add up to."""

import asyncio
import heapq
from datetime import date

from canfield_race.features.daily.rules import streaks
from canfield_race.features.daily.service import days_of
from canfield_race.features.players.store import PlayerStore
from canfield_race.features.profiles.rules import figures
from canfield_race.features.profiles.store import HistoryStore, SummaryStore
from canfield_race.storage import keys
from canfield_race.storage.database import Database
from canfield_race.wire.http import Player
from canfield_race.wire.profile import PracticeHistory, Profile, Rival

RIVALS = 20


async def profile(db: Database, player: Player, today: date) -> Profile:
    summary = await SummaryStore(db).of(player.id)
    practice = await SummaryStore(db).of_practice(player.id)
    streak, best_streak = streaks(*await days_of(db, player.id), today)
    # Among rivals who were met equally often, the one who was first met most recently comes first.
    met = heapq.nlargest(RIVALS, reversed(summary.rivals.items()), key=lambda pair: sum(pair[1]))
    accounts = await asyncio.gather(*(PlayerStore(db).get(rival) for rival, _ in met))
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


async def practice_page(db: Database, player_id: str, offset: int, limit: int) -> PracticeHistory:
    total, results = await HistoryStore(db).page(player_id, offset, limit, practice=True)
    replays_since = db.clock.now() - keys.PRACTICE_LIFETIME_S * 1000
    return PracticeHistory(total=total, results=tuple(results), replays_since=replays_since)
