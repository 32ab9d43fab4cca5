"""Which players have been merged into which."""

from canfield_race.storage import Key, Lua, Store

MERGES = Key("players:merged", "The player into whom each former player was merged.")

# Nobody is merged twice, or into a player who has been merged, so there is never a circle.
_MERGE = Lua("""
if redis.call('HEXISTS', KEYS[1], ARGV[2]) == 0 then redis.call('HSETNX', KEYS[1], unpack(ARGV)) end
""")


class MergeStore(Store):
    """Where each merged player's id leads. It is kept until the player who stayed is deleted."""

    async def add(self, old: str, into: str) -> bool:
        """Returns whether ``old`` now leads to ``into``, perhaps by way of others."""
        await self._redis.run(_MERGE, MERGES(), old, into)
        return into in await self.chain(old)

    async def chain(self, player_id: str) -> list[str]:
        """The id, and each that it was merged into in turn. Two restores could make a circle."""
        ids = [player_id]
        while (into := await self._redis.call("HGET", MERGES(), ids[-1])) and into not in ids:
            ids.append(into)
        return ids

    async def former_ids(self, *player_ids: str) -> list[str]:
        """All the ids that lead to these players."""
        merges, ids = await self._db.keyspace.rows(MERGES()), list(player_ids)
        for each in ids:  # The list grows on the way.
            ids += [old for old, into in merges if into == each and old not in ids]
        return ids[len(player_ids) :]

    async def remove(self, *former_ids: str) -> None:
        if former_ids:
            await self._redis.call("HDEL", MERGES(), *former_ids)
