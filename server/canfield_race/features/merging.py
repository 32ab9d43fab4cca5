"""Making two players one. The old player's id then leads to the one who stays."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from canfield_race.features.duties import Erasure, Merger
from canfield_race.features.players import service as players
from canfield_race.features.players.store import (
    MergeStore,
    PlayerStore,
    RevocationStore,
    VisitStore,
)
from canfield_race.features.registry import FEATURES
from canfield_race.live.replica import Replica
from canfield_race.live.rooms import Rooms
from canfield_race.room.commands import Disconnect, Erase, TrimLog
from canfield_race.room.decide import has_run_under_way
from canfield_race.room.policy import POLICIES
from canfield_race.room.room import GHOST, Room
from canfield_race.storage import Database
from canfield_race.wire.errors import Refusal
from canfield_race.wire.players import Credentials

WAIT_S = 5


async def merge(
    db: Database, rooms: Rooms, old: str, into: str, *, wait_s: float | None = WAIT_S
) -> None:
    """Check that the two can be merged, and start the job. It goes on by itself after a wait."""
    both = [await players.account_of(db, each) for each in (old, into)]
    if old == into:
        raise Refusal("cannot_merge", "Choose two different players.", case="same")
    if any(account.banned for account in both):
        raise Refusal("lift_ban", "That player is banned. Lift the ban first.")
    if both[0].player.bot != both[1].player.bot:
        raise Refusal("cannot_merge", "A program can't be merged with a person.", case="program")
    await _check_not_racing(db, rooms, old)
    job = Merger(old, into)
    await db.jobs.add(job)
    if not await MergeStore(db).add(old, into):
        raise Refusal("cannot_merge", "One of them is being merged already.", case="under_way")
    await db.jobs.run_now(job, lambda: carry_out(db, rooms, job), wait_s=wait_s)


async def bring_along(db: Database, rooms: Rooms, login: players.Login, secret: str) -> Credentials:
    """Merge a device's player into the one whose secret it has. Its own token goes on working."""
    own = players.admit(login.account)
    # Admins open other people's links, and a name that an admin chose must not be shed.
    if login.account.admin or login.account.name_kept:
        raise Refusal("cannot_merge", "Only an admin's page can merge this player.", case="admin")
    await _check_not_racing(db, rooms, own.id)  # A refusal must not use up a link.
    player = players.admit(await players.redeem(db, secret))
    if player.id != own.id:
        await merge(db, rooms, own.id, player.id)
    return Credentials(**dict(player), token=login.token)


async def _check_not_racing(db: Database, rooms: Rooms, player_id: str) -> None:
    """A merge ends the old player's open runs, so it must wait for one that counts."""

    async def check(replica: Replica) -> None:
        room = await replica.current()
        if POLICIES[room.kind].counts and room.is_racing(player_id):
            raise Refusal(
                "cannot_merge", "A round is being played. Try again after it.", case="racing"
            )

    await rooms.tell(await VisitStore(db).rooms(player_id), check)


async def carry_out(db: Database, rooms: Rooms, job: Merger) -> None:
    """The journal keeps out other merges, and backups, which could miss a result on its way."""
    async with db.journal.held():
        old = await PlayerStore(db).get(job.player)
        if old and old.banned:  # The ban came just as the merge was asked for, and nothing moved.
            await MergeStore(db).remove(job.player)
        elif await MergeStore(db).add(job.player, job.into):
            await move(db, rooms, job.player)


@asynccontextmanager
async def settled(db: Database, rooms: Rooms, player_id: str) -> AsyncIterator[str]:
    """Finish this player's merges, and keep out others and backups. Yields the id they now have."""
    async with db.journal.held():
        for old in await MergeStore(db).unfinished(player_id):
            await move(db, rooms, old)
        yield await PlayerStore(db).current_id(player_id)


async def move(db: Database, rooms: Rooms, old: str) -> None:
    """Move all that a merged player still has. If either of the two is deleted, that wins."""
    store, into = PlayerStore(db), (await MergeStore(db).chain(old))[-1]
    if await store.was_deleted(into):
        return await db.jobs.add(Erasure(into))
    if await store.was_deleted(old) or not await store.get(into):
        return await MergeStore(db).remove(old)
    for feature in FEATURES.values():
        await feature.merge(db, old, into)
    await store.update_expiry(into)
    await _move_seats(db, rooms, old, into)
    await RevocationStore(db).add(old)
    return await store.delete(old)


async def _move_seats(db: Database, rooms: Rooms, old: str, into: str) -> None:
    visits, alias = VisitStore(db), await PlayerStore(db).alias(old)
    codes, unfinished = await visits.codes(old), set()

    async def move_seat(replica: Replica) -> None:
        room = await replica.current()
        if _can_take_over(room, old, into):
            await visits.add(into, room.code)
            if (seat := room.seats.get(old)) and seat.socket:
                await replica.submit(Disconnect(old, seat.socket, cut_off=True))
            await replica.submit(TrimLog({old: into}))
        else:
            await replica.submit(Erase(old))
            await replica.submit(TrimLog({old: alias}))
        await players.tell_room(db, replica, into)
        if has_run_under_way(replica.room, old):  # Recording that round queues this job again.
            unfinished.add(room.code)

    await rooms.tell(await visits.rooms(old), move_seat)
    await visits.remove(old, *set(codes) - unfinished)


def _can_take_over(room: Room, old: str, into: str) -> bool:
    """Nobody can have two places in a room, or get a second attempt at a daily."""
    known = {*room.seats, *room.former, *room.removed, *(room.match.entrants if room.match else ())}
    return (
        known.isdisjoint((into, GHOST + into))
        and old not in room.removed
        and not has_run_under_way(room, old)
        and (room.kind != "daily" or room.phase == "results")
    )
