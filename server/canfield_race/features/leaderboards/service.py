"""Posting players' results to the leaderboards of days and weeks. ``boards`` reads them."""

import asyncio
from collections.abc import Sequence
from datetime import date

from canfield_race.features.leaderboards.store import BoardStore
from canfield_race.features.players.store import PlayerStore
from canfield_race.features.profiles.rules import total, week_of
from canfield_race.features.profiles.store import HistoryStore
from canfield_race.room.scoring import Score
from canfield_race.storage.database import Database


async def repost(db: Database, player_id: str, days: Sequence[date]) -> None:
    """Make the public boards for these days and their weeks agree with the player's results.

    A player and a board are in different hash slots, so no script can read one and write the other.
    Instead, the score is read again after each write. If a ban, a strike or another result came in
    between, the write is repeated with the new score, so the last write is always right.
    """
    for span in spans_of(days):
        score = await _public_score(db, player_id, span)
        while True:
            await BoardStore(db).post(span, player_id, score)
            posted, score = score, await _public_score(db, player_id, span)
            if score == posted:
                break


async def _public_score(db: Database, player_id: str, days: Sequence[date]) -> Score | None:
    account, results = await asyncio.gather(
        PlayerStore(db).get(player_id), HistoryStore(db).dailies(player_id, days)
    )
    if account and (account.banned or account.player.bot):
        return None
    return total(result for result in results if result and not result.too_quick)


async def copy_for_groups(db: Database, player_id: str, alias: str) -> bool:
    """Copy a deleted player's scores to their alias. False if they have none."""
    copied = False
    for span in spans_of(await HistoryStore(db).days_played(player_id)):
        if score := total(await HistoryStore(db).dailies(player_id, span)):
            await BoardStore(db).post_departed(span, alias, score)
            copied = True
    return copied


async def announce_player(db: Database, player_id: str) -> None:
    """Say that the player's name or standing has changed."""
    has_played = bool(await HistoryStore(db).days_played(player_id))
    await BoardStore(db).changes.announce(player_id, public=has_played)


def spans_of(days: Sequence[date]) -> set[tuple[date, ...]]:
    return {span for day in days for span in ((day,), tuple(week_of(day)))}
