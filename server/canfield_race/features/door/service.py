"""Who came in and how, whether an invitation still admits, and what an admin can shut."""

import asyncio

from canfield_race.features.admin.service import log
from canfield_race.features.door.store import ArrivalStore
from canfield_race.features.players.store import PlayerStore
from canfield_race.storage import Database
from canfield_race.wire.door import Arrival, Newcomer
from canfield_race.wire.errors import Refusal
from canfield_race.wire.players import Named


async def still_admits(db: Database, inviter: str, generation: int) -> bool:
    """An invitation lets newcomers in while its generation lasts, and its maker would be let in.

    Those who are already players can use it either way.
    """
    current = generation == await db.address.generation()
    return current and (await PlayerStore(db).person(inviter)).active


async def arrival(db: Database, player_id: str) -> Arrival | None:
    stored = await ArrivalStore(db).get(player_id)
    if stored is None:
        return None
    at, way, by = stored
    inviter = Named(player=by, name=(await PlayerStore(db).person(by)).name) if by else None
    return Arrival(at=at, way=way, inviter=inviter)


async def newcomers(db: Database, limit: int) -> list[Newcomer]:
    """The latest to come."""
    latest = await PlayerStore(db).look_up(await ArrivalStore(db).latest(limit))
    arrivals = await asyncio.gather(*(arrival(db, player_id) for player_id in latest))
    return [
        Newcomer(player=player_id, name=person.name, arrival=came, banned=person.banned)
        for (player_id, person), came in zip(latest.items(), arrivals, strict=True)
        if came and not person.deleted
    ]


async def end_invitations(db: Database, by: str | None) -> None:
    await _check_private(db)
    await db.address.end_invitations()
    await log(db, by, "end_invitations")


async def stop_passphrase(db: Database, by: str | None) -> None:
    await _check_private(db)
    await db.address.stop_passphrase()
    await log(db, by, "stop_passphrase")


async def _check_private(db: Database) -> None:
    if not await db.address.was_private():
        raise Refusal("open_server", "This server has no passphrase, so anyone can come in.")
