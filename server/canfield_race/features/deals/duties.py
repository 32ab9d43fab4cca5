"""Forgetting a deleted player's rooms and known deals. A deal's own feature lists its attempts."""

from canfield_race.features.deals.store import AttemptStore, KnownDealStore
from canfield_race.features.duties import nothing
from canfield_race.storage import Database


async def merge(db: Database, old: str, into: str) -> None:
    await KnownDealStore(db).copy(old, into)
    await erase(db, old)


async def erase(db: Database, player_id: str, _alias: str = "") -> None:
    await AttemptStore(db).forget_rooms(player_id)
    await KnownDealStore(db).delete(player_id)


round_closed = credit = export = rename = ban = strike = prune = nothing
