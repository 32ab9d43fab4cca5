"""Private groups. Each is one document, changed by compare-and-swap."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec import json

from canfield_race.features.groups.rules import Night
from canfield_race.room.room import RoomSettings
from canfield_race.storage import keys
from canfield_race.storage.client import Lua
from canfield_race.storage.database import Store


@dataclass(frozen=True, slots=True)
class Group:
    id: str
    name: str
    invitation: str
    members: tuple[str, ...]
    """In order of joining."""
    removed: tuple[str, ...] = ()
    room: str | None = None
    """The code of the group's latest room, which may have expired."""
    settings: RoomSettings | None = None
    """Those of the last round that was played in its room. The next room starts with them."""
    guests_may_join: bool = False
    night: Night | None = None
    calendar: str | None = None
    """The secret behind its calendar's addresses. It has none until a night is first set."""
    departed: tuple[str, ...] = ()
    """The aliases of members who deleted themselves. Their rows stay on the group's boards."""
    created_at: int = 0
    """It is 0 for a group that was made before this was kept."""
    passed_to: str | None = None
    """The member who owns the group, if that is not simply its oldest."""
    inviter: str | None = None
    """Who made the invitation. For a group from before this was kept, see ``invited_by``."""
    generation: int = 0
    """The server's generation of invitations when this one was made."""

    @property
    def owner(self) -> str:
        return self.passed_to or self.members[0]

    @property
    def invited_by(self) -> str:
        return self.inviter or self.members[0]

    @property
    def on_boards(self) -> tuple[str, ...]:
        return self.members + self.departed


_CLEAR_UP = Lua("if redis.call('EXISTS', KEYS[1]) == 0 then redis.call('DEL', KEYS[2]) end")


class GroupStore(Store):
    async def create(self, group: Group) -> None:
        await self._redis.call("SET", keys.group(group.id), json.encode(group))

    async def get(self, group_id: str) -> Group | None:
        stored = await self._redis.call("GET", keys.group(group_id))
        return json.decode(stored, type=Group) if stored else None

    async def change(self, group_id: str, change: Callable[[Group], Group]) -> None:
        """A group that is left with no members is deleted, and so are its seasons."""

        def rewrite(stored: str) -> str | None:
            group = change(json.decode(stored, type=Group))
            return json.encode(group).decode() if group.members else None

        await self._redis.rewrite(keys.group(group_id), rewrite)
        await self._redis.run_on(_CLEAR_UP, [keys.group(group_id), keys.seasons(group_id)])

    async def ids_of(self, player_id: str) -> list[str]:
        """This may include a group that the player has left, so check the group's members."""
        return list(await self._redis.call("SMEMBERS", keys.groups_of(player_id)))

    async def list_for(self, player_id: str, group_id: str) -> None:
        await self._redis.call("SADD", keys.groups_of(player_id), group_id)

    async def unlist_for(self, player_id: str, group_id: str) -> None:
        await self._redis.call("SREM", keys.groups_of(player_id), group_id)
