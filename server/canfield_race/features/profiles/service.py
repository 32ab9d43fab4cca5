"""A player's profile, and the pages of their results."""

import asyncio
import heapq
from collections import Counter
from collections.abc import Mapping
from functools import partial

from canfield_race.features.players.store import PlayerStore, is_alias
from canfield_race.features.profiles.rules import figures, rivals_of
from canfield_race.features.profiles.store import ResultList
from canfield_race.features.records.store import RecordStore
from canfield_race.storage import Database
from canfield_race.wire.players import Player
from canfield_race.wire.profiles import History, Profile, Result, Rival

RIVALS = 20


async def profile(
    db: Database, player: Player, streak: int, best_streak: int, apart: Mapping[str, Counter[str]]
) -> Profile:
    """Later features count the streaks, and the outcomes against those who were met apart."""
    complete = partial(with_rivals, db, player.id)
    summary = await ResultList(db, player.id).summary(complete)
    practice = await ResultList(db, player.id, practice=True).summary(complete)
    rivals = {rival: each for rival, each in summary.rivals.items() if not is_alias(rival)}
    for rival, more in apart.items():
        wins, ties, losses = rivals.get(rival, (0, 0, 0))
        rivals[rival] = wins + more["wins"], ties + more["ties"], losses + more["losses"]
    # Among rivals who were met equally often, the one who was first met most recently comes first.
    met = heapq.nlargest(RIVALS, reversed(rivals.items()), key=lambda pair: sum(pair[1]))
    people = await PlayerStore(db).look_up(rival for rival, _ in met)
    return Profile(
        player=player,
        streak=streak,
        best_streak=best_streak,
        rounds=summary.rounds,
        wins=summary.wins,
        win_streak=summary.win_streak,
        completed=summary.completed,
        bankroll=summary.bankroll,
        bests=tuple(summary.bests),
        rivals=tuple(
            Rival(
                player=rival,
                name=people[rival].name,
                emoji=people[rival].emoji,
                wins=wins,
                ties=ties,
                losses=losses,
            )
            for rival, (wins, ties, losses) in met
            if not people[rival].deleted
        ),
        progress=figures(summary.tallies),
        practice=figures(practice.tallies),
    )


async def page(
    db: Database, player_id: str, offset: int, limit: int, *, practice: bool = False
) -> History:
    results = ResultList(db, player_id, practice=practice)
    total, found = await asyncio.gather(results.count(), results.page(offset, limit))
    return History(total=total, results=tuple(await with_rivals(db, player_id, found)))


async def with_rivals(db: Database, player_id: str, results: list[Result]) -> list[Result]:
    """Stored results list no rivals, so these are taken from their records."""
    records, rivals = RecordStore(db), {}
    async for batch in records.in_batches([each.record for each in results if each.runs > 1]):
        for record_id, standings in zip(
            batch, await asyncio.gather(*map(records.standings, batch)), strict=True
        ):
            rivals[record_id] = rivals_of(player_id, standings)
    return [each.model_copy(update={"rivals": rivals.get(each.record, {})}) for each in results]
