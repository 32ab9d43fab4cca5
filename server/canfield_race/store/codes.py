"""Room codes and watch codes."""

import asyncio
import secrets

from canfield_race.store import keys
from canfield_race.store.client import RedisClient
from canfield_race.wire.masking import ALPHABET

CODE_LENGTH = 9


def random_id() -> str:
    """96 bits, in letters and digits that survive being pasted into a chat app."""
    return secrets.token_hex(12)


def random_code(length: int) -> str:
    """For people to read out and type."""
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


class Codes:
    def __init__(self, client: RedisClient) -> None:
        self._client = client

    async def issue(self) -> tuple[str, str]:
        """A room code that has never been used, and a watch code that leads to it."""
        while True:
            code = random_code(CODE_LENGTH)
            if await self._client.call("SADD", keys.CODES, code):
                break
        watch_code = random_id()
        await self._client.call("SET", keys.watch(watch_code), code, "EX", keys.ROOM_LIFETIME_S)
        return code, watch_code

    async def watched_by(self, watch_code: str) -> str | None:
        code: str | None = await self._client.call("GET", keys.watch(watch_code))
        return code

    async def renew(self, code: str, watch_code: str) -> None:
        """Extend the room's lifetime to a day from now, as each visit does.

        A log that is kept for an open round gets no lifetime, and may have outlived its watch code.
        """
        await asyncio.gather(
            self._client.call("EXPIRE", keys.log(code), keys.ROOM_LIFETIME_S, "XX"),
            self._client.call("EXPIRE", keys.rounds(code), keys.ROOM_LIFETIME_S),
            self._client.call("SET", keys.watch(watch_code), code, "EX", keys.ROOM_LIFETIME_S),
        )
