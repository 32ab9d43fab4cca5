"""Groups, each of which is one document, and each player's list of groups."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from msgspec import json

from canfield_race.features.groups.rules import Group
from canfield_race.storage import Key, Lua, Store, random_id

GROUP = Key("group:<group>", "A group, while it has members.")

GROUPS_OF_PLAYER = Key("player:{<player>}:groups", "A player's groups.", keeps_player=True)

JOINING = Key(
    "player:{<player>}:joining",
    "The groups that a player is joining at this moment.",
    lifetime_s=60,
    backed_up=False,
)

_BEGIN_JOINING = Lua("""
redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
redis.call('EXPIRE', KEYS[1], ARGV[3])
return redis.call('HVALS', KEYS[1])
""")


class GroupStore(Store):
    async def create(self, group: Group) -> None:
        await self._redis.call("SET", GROUP(group.id), json.encode(group))

    async def get(self, group_id: str) -> Group | None:
        return await self._load(Group, GROUP(group_id))

    async def every(self) -> AsyncIterator[Group]:
        for key in {key async for key in self._db.keyspace.names(GROUP)}:
            if group := await self.get(*GROUP.parts(key)):
                yield group

    async def change(self, group_id: str, change: Callable[[Group], Group]) -> Group | None:
        """Returns the changed group. One that is left with no members is deleted."""

        def changed(old: Group | None) -> Group | None:
            group = old and change(old)
            return group if group and group.members else None

        return await self._change(Group, GROUP(group_id), changed)

    async def ids_of(self, player_id: str) -> list[str]:
        """This may include a group that the player has left, so check the group's members."""
        return list(await self._redis.call("SMEMBERS", GROUPS_OF_PLAYER(player_id)))

    async def list_for(self, player_id: str, group_id: str) -> None:
        await self._redis.call("SADD", GROUPS_OF_PLAYER(player_id), group_id)

    async def unlist_for(self, player_id: str, group_id: str) -> None:
        await self._redis.call("SREM", GROUPS_OF_PLAYER(player_id), group_id)

    @asynccontextmanager
    async def joining(self, player_id: str, group_id: str) -> AsyncIterator[set[str]]:
        """Gives this group, and any that the player is still joining from earlier requests."""
        key, token = JOINING(player_id), random_id()
        try:
            yield set(
                await self._redis.run(_BEGIN_JOINING, key, token, group_id, JOINING.lifetime_s)
            )
        finally:
            await self._redis.call("HDEL", key, token)
