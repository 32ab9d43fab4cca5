"""A group's room. It is an ordinary room that knows the members, and is made on demand."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

from async_lru import alru_cache

from canfield_race.features.deals.service import CreateRoom
from canfield_race.features.groups import service as groups
from canfield_race.features.groups.rules import Group
from canfield_race.features.groups.store import GroupStore
from canfield_race.features.players import service as players
from canfield_race.features.records.rules import person_behind
from canfield_race.live.heartbeat import LAPSE_MS
from canfield_race.live.rooms import Rooms
from canfield_race.live.store import NoSuchRoom, PresenceStore
from canfield_race.room import new_rooms, seating
from canfield_race.room.commands import SetMembers, TrimLog
from canfield_race.room.room import Room
from canfield_race.storage import Database
from canfield_race.wire import groups as wire
from canfield_race.wire.errors import Refusal
from canfield_race.wire.lobby import RoomCodes
from canfield_race.wire.players import Named, Player

Ratings = Callable[[Group], Awaitable[dict[str, int]]]
"""Gives each member's rating, by which the room evens out its teams."""


async def enter(
    db: Database, rooms: Rooms, group_id: str, player: Player, ratings: Ratings, create: CreateRoom
) -> RoomCodes:
    """If two members each make a room at once, both are given the one that was stored first."""
    while True:
        group = await groups.of_member(db, group_id, player.id)
        if codes := await update(db, rooms, group_id, ratings):
            return codes
        room = new_rooms.for_group(player, group.id, group.name, group.settings, db.clock.now())
        await _replace(db, group, (await create(room)).code)


async def _replace(db: Database, seen: Group, code: str) -> None:
    await GroupStore(db).change(
        seen.id, lambda group: replace(group, room=code) if group.room == seen.room else group
    )


async def update(
    db: Database, rooms: Rooms, group_id: str, ratings: Ratings, last_room: str | None = None
) -> RoomCodes | None:
    """Tell the group's room who its members are. Returns the room's codes, if both still exist.

    The group is read again afterwards, so that the later of two concurrent changes wins.
    If it has ended, ``last_room`` is told that there are none.
    """
    code, told, codes = last_room, None, None
    with suppress(NoSuchRoom):
        while True:
            group = await GroupStore(db).get(group_id)
            if not (code := group.room if group else code):
                break
            news = await _members_of(group, ratings) if group else SetMembers({}, frozenset())
            if told == (code, news):
                return codes if group else None
            async with rooms.open(code) as replica:
                decision = await replica.submit(news)
                room = decision.room
                if decision.events:  # Its entry may also hold older news of a former member.
                    await replica.submit(TrimLog())
            # A room never forgets whom it has removed, and they may not have visited it.
            await players.note_named(db, code, *filter(None, map(person_behind, room.removed)))
            told, codes = (code, news), RoomCodes(code=code, watch_code=room.watch_code)
    return None


async def _members_of(group: Group, ratings: Ratings) -> SetMembers:
    paces = {member: pace.ms_a_move for member, pace in group.paces.items()}
    return SetMembers(await ratings(group), frozenset(group.removed), paces)


@alru_cache(maxsize=1024, ttl=1)
async def who_is_in(db: Database, rooms: Rooms, code: str) -> wire.GroupRoom | None:
    """Every member's page polls this, so they share one look at the room each second.

    The room lists a dead process's sockets until it is next visited, so those are left out here.
    """
    try:
        room = await rooms.look(code)
    except NoSuchRoom:
        return None
    replicas = {seat.socket.replica for seat in room.connected if seat.socket}
    since, presence = db.clock.steady() - LAPSE_MS, PresenceStore(db)
    alive = {each for each in replicas if (await presence.last_seen(code, each) or 0) >= since}
    people = tuple(
        Named(player=seat.player, name=seat.name)
        for seat in room.connected
        if seat.socket and seat.socket.replica in alive
    )
    shown = wire.GroupRoom(watch_code=room.watch_code, phase=room.phase, people=people)
    return shown if people else None


async def group_of(db: Database, room: Room, player_id: str) -> Group:
    """The group whose room this is, for someone who has a seat in it."""
    seating.require_seat(room, player_id)
    group = await GroupStore(db).get(room.group) if room.group else None
    if group is None or player_id in room.removed:
        raise Refusal("no_such_group", "This room has no group for you.", case="room")
    return group


async def join_as_guest(db: Database, room: Room, player_id: str) -> Group:
    group = await group_of(db, room, player_id)
    if not (group.guests_may_join or player_id in group.members):
        raise Refusal("not_invited", "To join this group, ask a member for its invitation.")
    return await groups.admit(db, player_id, group)


def offer(group: Group, player_id: str) -> wire.RoomGroup:
    """What someone in the room is told of its group."""
    member = player_id in group.members
    may_join = group.guests_may_join and not member and player_id not in group.removed
    return wire.RoomGroup(id=group.id if member else None, name=group.name, may_join=may_join)
