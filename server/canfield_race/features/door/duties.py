"""A player's arrival goes with their account, but it also names whoever invited them."""

from canfield_race.features.door import service as door
from canfield_race.features.door.store import ArrivalStore
from canfield_race.features.duties import Exporter, Sections, nothing
from canfield_race.storage import Database


async def export(db: Database, exporter: Exporter) -> Sections:
    return {"arrival": await door.arrival(db, exporter.player.id)}


async def merge(db: Database, old: str, into: str) -> None:
    await ArrivalStore(db).replace_inviter(old, into)
    await ArrivalStore(db).unlist(old)


async def erase(db: Database, player_id: str, alias: str) -> None:
    await ArrivalStore(db).replace_inviter(player_id, alias)
    await ArrivalStore(db).unlist(player_id)


round_closed = credit = rename = ban = strike = prune = nothing
