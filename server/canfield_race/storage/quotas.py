"""How much of each limit an address has used in the current window, across all processes."""

from canfield_race.storage.client import Lua, RedisClient
from canfield_race.storage.keys import DAY_S, Key

QUOTA = Key(
    "quota:<action>:<address>",
    "How much of a limit an address or a player has used, until the limit's window ends.",
    DAY_S,
    backed_up=False,
)
CHARGED_ADDRESS = Key(
    "room:{<code>}:payer",
    "The address whose data limit a room's rounds count against.",
    DAY_S,
    backed_up=False,
)

_COUNT = Lua("""
local count = redis.call('INCRBY', KEYS[1], ARGV[2])
-- LT also cuts a window back to its length, if the clock has been set back since it began.
redis.call('EXPIRE', KEYS[1], ARGV[1], 'LT')
return count
""")

_DATA = "lasting data"


class Quotas:
    def __init__(self, client: RedisClient) -> None:
        self._client = client

    async def count(self, action: str, address: str, window_s: int, amount: int = 1) -> int:
        """Add to the count, and return the new total."""
        return int(await self._client.run(_COUNT, QUOTA(action, address), window_s, amount))

    async def counted(self, action: str, address: str) -> int:
        return int(await self._client.call("GET", QUOTA(action, address)) or 0)

    async def data_added(self, address: str) -> int:
        """The bytes of lasting data that the address has added in its current day."""
        return await self.counted(_DATA, address)

    async def charge(self, address: str, size: int) -> None:
        await self.count(_DATA, address, DAY_S, size)

    async def set_charged_address(self, code: str, address: str) -> None:
        await self._client.call("SET", CHARGED_ADDRESS(code), address, "EX", DAY_S)

    async def charge_room(self, code: str, size: int) -> None:
        """Count these bytes against the address that is charged for the room."""
        if address := await self._client.call("GET", CHARGED_ADDRESS(code)):
            await self.charge(address, size)
