"""Attempts at a challenge, stored without being played."""

from canfield_race.features.deals import service as deals
from canfield_race.features.deals.store import AttemptStore, StoredAttempt
from canfield_race.features.players.store import PlayerStore
from canfield_race.storage.ids import random_id
from canfield_race.wire.players import Player


async def add_attempt(db, challenge_id, player_id, at, won):
    attempt = StoredAttempt(random_id(), at, 1, 0, "won" if won else "lost")
    await AttemptStore(db).add(challenge_id, player_id, attempt)
    await deals.relist(db, challenge_id, player_id)


async def add_rivals_attempt(db, challenge_id, number, won):
    """Returns the id of the new player, who is called "Rival" and this number."""
    rival = Player(id=random_id(), name=f"Rival {number}")
    await PlayerStore(db).create(rival)
    await add_attempt(db, challenge_id, rival.id, number, won)
    return rival.id
