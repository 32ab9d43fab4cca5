"""A group's room. It is an ordinary room that knows the members, and is made on demand."""

from contextlib import suppress
from dataclasses import replace

from canfield_race.features.deals.service import CreateRoom
from canfield_race.features.duties import GroupChanged
from canfield_race.features.groups import service as groups
from canfield_race.features.groups.store import Group, GroupStore
from canfield_race.features.seasons.service import Seasons
from canfield_race.live.rooms import Rooms
from canfield_race.live.store import NoSuchRoom
from canfield_race.room import new_rooms, seating
from canfield_race.room.commands import SetMembers
from canfield_race.room.room import Room
from canfield_race.storage.database import Database
from canfield_race.wire import clubs as wire
from canfield_race.wire.errors import Refusal
from canfield_race.wire.http import Player, RoomCodes


class GroupRooms:
    def __init__(self, db: Database, rooms: Rooms, seasons: Seasons) -> None:
        self._db, self._rooms, self._seasons = db, rooms, seasons

    async def enter(self, group_id: str, player: Player, create_room: CreateRoom) -> RoomCodes:
        """If two members each make a room at once, both are given the one that was stored first."""
        while True:
            group = await groups.of_member(self._db, group_id, player.id)
            if codes := await self.update(group_id):
                return codes
            await self._replace(group, player, create_room)

    async def members_changed(self, group_id: str) -> None:
        """Tell the room at once. If that fails, it is retried from the job queue."""

        async def tell() -> None:
            await self.update(group_id)

        await self._db.jobs.run_now(GroupChanged(group_id), tell)

    async def update(self, group_id: str) -> RoomCodes | None:
        """Tell the group's room who its members are. Returns the room's codes, if there is one.

        The group is read again afterwards, so that the later of two concurrent changes wins.
        """
        told, codes = None, None
        with suppress(NoSuchRoom):
            while (group := await GroupStore(self._db).get(group_id)) and group.room:
                enrol = SetMembers(await self._seasons.ratings(group), frozenset(group.removed))
                if told == (group.room, enrol):
                    return codes
                async with self._rooms.open(group.room) as replica:
                    room = (await replica.submit(enrol)).room
                told = group.room, enrol
                codes = RoomCodes(code=room.code, watch_code=room.watch_code)
        return None

    async def about(self, room: Room, player_id: str) -> wire.RoomGroup:
        return _about(await self._group_of(room, player_id), player_id)

    async def join(self, room: Room, player_id: str) -> wire.RoomGroup:
        """Make a guest a member, if the owner allows that."""
        group = await self._group_of(room, player_id)
        if not (group.guests_may_join or player_id in group.members):
            raise Refusal("not_invited", "To join this group, ask a member for its invitation.")
        group = await groups.admit(self._db, player_id, group)
        await self.members_changed(group.id)
        return _about(group, player_id)

    async def _replace(self, seen: Group, host: Player, create_room: CreateRoom) -> None:
        room = new_rooms.for_group(host, seen.id, seen.name, seen.settings, self._db.clock.now())
        code = (await create_room(room)).code
        await GroupStore(self._db).change(
            seen.id, lambda group: replace(group, room=code) if group.room == seen.room else group
        )

    async def _group_of(self, room: Room, player_id: str) -> Group:
        seating.require_seat(room, player_id)
        group = await GroupStore(self._db).get(room.group) if room.group else None
        if group is None or player_id in room.removed:
            raise Refusal("no_such_group", "This room has no group for you.", case="room")
        return group


def _about(group: Group, player_id: str) -> wire.RoomGroup:
    member = player_id in group.members
    may_join = group.guests_may_join and not member and player_id not in group.removed
    return wire.RoomGroup(id=group.id if member else None, name=group.name, may_join=may_join)
