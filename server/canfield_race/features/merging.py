"""Making two players one. The old player's id then leads to the one who stays."""

from collections.abc import Awaitable, Callable
from functools import partial

from canfield_race.features.duties import Erasure, Merger
from canfield_race.features.players import service as players
from canfield_race.features.players.merge_store import MergeStore
from canfield_race.features.players.sign_in_store import RevocationStore
from canfield_race.features.players.store import PlayerStore
from canfield_race.features.players.visit_store import VisitStore
from canfield_race.features.registry import FEATURES
from canfield_race.live.replica import Replica
from canfield_race.live.rooms import Rooms
from canfield_race.room.commands import Disconnect, TrimLog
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
    for account in both:
        players.check_not_banned(account)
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
    # An admin may be opening a link that is meant for somebody else. A player whose name an admin
    # chose must not get rid of it by merging.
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


async def to_whoever_stays(
    db: Database, rooms: Rooms, player_id: str, act: Callable[[str], Awaitable[None]]
) -> str:
    """Do something to a player that no merge may leave behind. Returns the id that they now have.

    Only if they are being merged does this wait for the journal. ``act`` may be called twice.
    """
    store = PlayerStore(db)

    async def settled_id() -> str | None:
        return None if await store.still_to_merge(player_id) else await store.current_id(player_id)

    if current := await settled_id():
        await act(current)
        if await settled_id() == current:
            return current
    async with db.journal.held():
        for old in await store.still_to_merge(player_id):
            await move(db, rooms, old)
        await act(current := await store.current_id(player_id))
    return current


async def move(db: Database, rooms: Rooms, old: str) -> None:
    """Move all that a merged player still has. If either of the two is deleted, that wins."""
    store, into = PlayerStore(db), (await MergeStore(db).chain(old))[-1]
    heir = await store.get(into)  # If it was read later, a deletion could pass for an expiry.
    if await store.was_deleted(into):
        return await db.jobs.add(Erasure(into))
    if await store.was_deleted(old) or not heir:
        return await MergeStore(db).remove(old)
    for feature in FEATURES.values():
        await feature.merge(db, old, into)
    await store.update_expiry(into)
    await players.leave_rooms(db, rooms, old, partial(_move_seat, db, old, into))
    await RevocationStore(db).add(old)
    return await store.delete(old)


async def _move_seat(db: Database, old: str, into: str, replica: Replica) -> Room:
    room = await replica.current()
    if _can_take_over(room, old, into):
        await VisitStore(db).add(into, room.code)
        if (seat := room.seats.get(old)) and seat.socket:
            await replica.submit(Disconnect(old, seat.socket, cut_off=True))
        room = (await replica.submit(TrimLog({old: into}))).room
    else:
        room = await players.erase_from_room(old, await PlayerStore(db).alias(old), replica)
    await players.tell_room(db, replica, into)
    return room


def _can_take_over(room: Room, old: str, into: str) -> bool:
    """Nobody can have two places in a room, or get a second attempt at a daily."""
    known = {*room.seats, *room.former, *room.removed, *(room.match.entrants if room.match else ())}
    return (
        known.isdisjoint((into, GHOST + into))
        and old not in room.removed
        and not has_run_under_way(room, old)
        and (room.kind != "daily" or room.phase == "results")
    )
