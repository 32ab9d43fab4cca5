"""Players, found by the hash of their token. The token itself is never stored."""

import hashlib

from canfield_race.store import keys
from canfield_race.store.link import Link
from canfield_race.wire.http import Player


class Players:
    def __init__(self, link: Link) -> None:
        self._link = link

    async def save(self, player: Player) -> None:
        await self._link.call("HSET", keys.player(player.id), "name", player.name)

    async def add_token(self, token: str, player_id: str) -> None:
        await self._link.call("SET", _token_key(token), player_id)

    async def by_token(self, token: str) -> Player | None:
        player_id = await self._link.call("GET", _token_key(token))
        name = player_id and await self._link.call("HGET", keys.player(player_id), "name")
        return Player(id=player_id, name=name) if name else None


def _token_key(token: str) -> str:
    return keys.token(hashlib.sha256(token.encode()).hexdigest())
