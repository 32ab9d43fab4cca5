"""Each day's deal, and the log that says whose standing in the daily has changed."""

from collections.abc import Collection, Sequence
from datetime import date
from typing import NamedTuple
from zoneinfo import ZoneInfo

from msgspec import json

from canfield_race.features.deals.store import StoredDeal
from canfield_race.room.round import Deal
from canfield_race.storage import Key, Lua, Store, random_id

DAILY_DEALS = Key("daily:deals", "Each day's deal.")

DAILY_ZONE = Key("daily:zone", "The time zone of the daily's midnight.")

EARLY_DAILIES = Key("daily:early", "The days that were dealt while the clock was fast.")

CHANGE_COUNT = Key(
    "leaderboard:changes", "How often the boards have changed. A channel has the same name."
)

CHANGE_LOG = Key("{leaderboard:changes}:log", "Whose rows changed lately.", 3600, backed_up=False)

LOG_LENGTH = 1000

EVERYTHING = "*"

# A restore can turn the counter back, so entries with later numbers are removed first.
_ANNOUNCE = Lua("""
local number = redis.call('INCR', KEYS[1])
redis.call('ZREMRANGEBYSCORE', KEYS[2], number, '+inf')
redis.call('ZADD', KEYS[2], number, ARGV[1])
redis.call('ZREMRANGEBYRANK', KEYS[2], 0, -1 - ARGV[2])
redis.call('EXPIRE', KEYS[2], ARGV[3])
redis.call('PUBLISH', KEYS[1], number)
""")

# Returns the entries from the given one onwards, or only the last if the log doesn't have it.
_READ_CHANGES = Lua(
    "return redis.call('ZRANGE', KEYS[1], redis.call('ZRANK', KEYS[1], ARGV[1]) or -1, -1)"
)


def encode_deal(deal: Deal) -> str:
    return json.encode(StoredDeal.of(deal)).decode()


def decode_deal(text: str) -> Deal:
    return json.decode(text, type=StoredDeal).as_deal()


class DailyStore(Store):
    async def deals(self, days: Sequence[date]) -> list[Deal | None]:
        stored = await self._redis.call("HMGET", DAILY_DEALS(), *map(str, days))
        return [decode_deal(each) if each else None for each in stored]

    async def days_dealt(self) -> set[date]:
        return set(map(date.fromisoformat, await self._redis.call("HKEYS", DAILY_DEALS())))

    async def days_served(self) -> set[date]:
        """The days on which a daily could be played."""
        early = await self._redis.call("SMEMBERS", EARLY_DAILIES())
        return (await self.days_dealt()).difference(map(date.fromisoformat, early))

    async def begin_day(self, today: date) -> None:
        """Note that today's deal is being served, and that a later one was dealt too early.

        Only the last later day is noted, since the clock may be wrong now, as when it shows 1970.
        """
        await self._redis.call("SREM", EARLY_DAILIES(), str(today))
        if (last := max(await self.days_dealt(), default=today)) > today:
            await self._redis.call("SADD", EARLY_DAILIES(), str(last))

    async def set_zone(self, zone: ZoneInfo) -> None:
        await self._redis.call("SET", DAILY_ZONE(), zone.key)

    async def propose_zone(self, zone: ZoneInfo) -> ZoneInfo:
        """Returns the stored zone, which is this one only if there was none."""
        await self._redis.call("SET", DAILY_ZONE(), zone.key, "NX")
        return ZoneInfo(await self._redis.call("GET", DAILY_ZONE()))

    async def propose_deal(self, day: date, deal: Deal) -> None:
        """Only the first proposal for a day is stored, so all processes use the same deal."""
        await self._redis.call("HSETNX", DAILY_DEALS(), str(day), encode_deal(deal))


class Changes(NamedTuple):
    cursor: str
    """Where the next read starts."""
    subjects: set[str]
    """The ids of players and groups, or ``EVERYTHING``."""
    public: bool
    """Whether any of the changes can show on a public board."""

    def affect(self, ids: Collection[str]) -> bool:
        return EVERYTHING in self.subjects or not self.subjects.isdisjoint(ids)


class BoardChanges(Store):
    """A short log of the players and groups whose rows on the daily's boards have changed.

    Pub/sub only says that the log has grown. A process then reads the log from where it left off,
    so a lost message delays a change but never hides it.
    """

    async def announce(self, subject: str = EVERYTHING, *, public: bool = True) -> None:
        """Say that the rows of this player or group have changed.

        ``EVERYTHING`` replaces all earlier entries, which also removes a deleted player's id.
        """
        await self._redis.run_on(
            _ANNOUNCE,
            [CHANGE_COUNT(), CHANGE_LOG()],
            f"{random_id()}:{subject}:{int(public)}",
            1 if subject == EVERYTHING else LOG_LENGTH,
            CHANGE_LOG.lifetime_s,
        )

    async def since(self, cursor: str) -> Changes:
        """A first read starts from the empty cursor."""
        first, *later = await self._redis.run(_READ_CHANGES, CHANGE_LOG(), cursor) or [""]
        if first != cursor:
            return Changes(first, {EVERYTHING}, public=True)
        return Changes(
            cursor=later[-1] if later else first,
            subjects={entry.split(":")[1] for entry in later},
            public=any(entry.endswith(":1") for entry in later),
        )
