"""A group's page: its members, who is in its room, and who can be watched playing the daily."""

from collections.abc import Callable
from datetime import date

from canfield_race.features.daily.store import DailyStore
from canfield_race.features.deals.service import phase_of
from canfield_race.features.groups import nights
from canfield_race.features.groups import service as groups
from canfield_race.features.groups.store import Group
from canfield_race.features.leaderboards.boards import Boards
from canfield_race.live.heartbeat import LAPSE_MS
from canfield_race.live.rooms import Rooms
from canfield_race.live.store import NoSuchRoom, PresenceStore
from canfield_race.storage.database import Database
from canfield_race.storage.shared_reads import SharedReads
from canfield_race.wire import clubs as wire
from canfield_race.wire.http import Named, RoomCodes

PHASE_LIFETIME_S = 10
"""Every member's page polls, so they share one look at each room for this long."""

ROOM_LIFETIME_S = 1
"""The same for the look at who is in the group's own room."""

_Look = tuple[RoomCodes, int | None]
"""A room, and the length of its log if that matters."""


class GroupPages:
    def __init__(self, db: Database, rooms: Rooms, boards: Boards, today: Callable[[], date]):
        self._db, self._rooms, self._boards, self._today = db, rooms, boards, today
        self._racing = SharedReads(self._is_racing, PHASE_LIFETIME_S)
        self._in_room = SharedReads(self._look_in, ROOM_LIFETIME_S)

    async def show(self, group: Group, viewer: str) -> wire.Group:
        today = self._today()
        entrants = await self._boards.entrants((today,), group.members)
        unfinished = [member for member in group.members if not entrants[member].record]
        may_watch = viewer not in unfinished
        watch_codes = await self._watch_codes(today, unfinished) if may_watch else {}
        room = (await self._in_room.get([group.room]))[group.room] if group.room else None
        now, calendar = self._db.clock.now(), nights.calendar_of(group, viewer)
        return wire.Group(
            **dict(groups.summary(group)),
            owner=group.owner,
            invitation=f"{group.id}-{group.invitation}",
            members=tuple(
                wire.Member(player=member, name=entrant.name, watch_code=watch_codes.get(member))
                for member, entrant in entrants.items()
            ),
            guests_may_join=group.guests_may_join,
            room=room,
            night=nights.shown(group.night, now),
            calendar=calendar and f"/api/calendars/{calendar}.ics",
            now=now,
        )

    async def _look_in(self, code: str) -> wire.GroupRoom | None:
        """The sockets of a dead process are left out. The room lists them until it is visited."""
        try:
            room = await self._rooms.look(code)
        except NoSuchRoom:
            return None
        replicas = {seat.socket.replica for seat in room.connected if seat.socket}
        since, presence = self._db.clock.steady() - LAPSE_MS, PresenceStore(self._db)
        alive = {each for each in replicas if (await presence.last_seen(code, each) or 0) >= since}
        people = tuple(
            Named(player=seat.player, name=seat.name)
            for seat in room.connected
            if seat.socket and seat.socket.replica in alive
        )
        return (
            wire.GroupRoom(watch_code=room.watch_code, phase=room.phase, people=people)
            if people
            else None
        )

    async def _watch_codes(self, day: date, members: list[str]) -> dict[str, str]:
        """A member has a room as soon as they open the daily, but may not have started it."""
        found = await DailyStore(self._db).rooms(day, members) if members else []
        rooms = {member: codes for member, codes in zip(members, found, strict=True) if codes}
        racing = await self._racing_among([(codes, None) for codes in rooms.values()])
        # A run that was under way still is, until it has a result. Any other room may have started
        # since it was looked at, so it is looked at again if its log has grown.
        others = [codes for codes in rooms.values() if codes not in racing]
        lengths = await DailyStore(self._db).log_lengths(others)
        racing |= await self._racing_among(list(zip(others, lengths, strict=True)))
        return {member: codes.watch_code for member, codes in rooms.items() if codes in racing}

    async def _racing_among(self, looks: list[_Look]) -> set[RoomCodes]:
        return {codes for (codes, _), racing in (await self._racing.get(looks)).items() if racing}

    async def _is_racing(self, look: _Look) -> bool:
        return await phase_of(self._db, self._rooms, look[0]) == "racing"
