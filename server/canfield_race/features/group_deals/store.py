"""Groups' deals, and the lists that lead to them. ``deals`` stores the attempts."""

import asyncio
from collections.abc import Callable
from hashlib import sha256

from msgspec import Struct, json

from canfield_race.features.deals.store import AttemptStore, StoredDeal
from canfield_race.features.players.store import PlayerStore
from canfield_race.room.round import COUNTDOWN_MS, PostedTerms
from canfield_race.storage import DAY_S, Key, Store
from canfield_race.wire import limits

RECENT_S = 90 * DAY_S

GROUP_DEAL = Key("deal:{<deal>}:posted", "A group's deal: its cards, who posted it, and its times.")

DEALS_OF_GROUP = Key("{group:<group>}:deals", "A group's recent deals, by time.", RECENT_S)

DEALS_OF_PLAYER = Key(
    "player:{<player>}:groupdeals",
    "The groups' deals that a player has posted or played.",
    keeps_player=True,
)


class PostedDeal(Struct, frozen=True):
    id: str
    group: str
    by: str
    posted_at: int
    ends_at: int
    cards: StoredDeal
    closed_at: int | None = None

    @property
    def terms(self) -> PostedTerms:
        longest_run_ms = COUNTDOWN_MS + limits.DAILY_TIME_LIMIT_S * 1000
        return PostedTerms(self.id, self.ends_at, self.ends_at + longest_run_ms)

    @property
    def return_match(self) -> str:
        """A deal has one return match, however many members ask for it."""
        return sha256(f"{self.id}:return".encode()).hexdigest()[:24]

    def can_start(self, now: int) -> bool:
        return self.closed_at is None and now < self.ends_at


class GroupDealStore(Store):
    async def add(self, deal: PostedDeal) -> None:
        """If there is a deal with this id, that one stays."""
        await self.list_for(deal.by, deal.id)
        recent = DEALS_OF_GROUP(deal.group)
        await self._db.keyspace.note_recent(recent, deal.id, deal.posted_at, RECENT_S)
        await self._redis.call("SET", GROUP_DEAL(deal.id), json.encode(deal), "NX")

    async def get(self, deal_id: str) -> PostedDeal | None:
        return await self._load(PostedDeal, GROUP_DEAL(deal_id))

    async def change(self, deal_id: str, change: Callable[[PostedDeal], PostedDeal]) -> None:
        await self._change(PostedDeal, GROUP_DEAL(deal_id), lambda old: old and change(old))

    async def delete(self, deal_id: str) -> None:
        await AttemptStore(self._db).remove_all(deal_id)
        await self._redis.call("DEL", GROUP_DEAL(deal_id))

    async def of_group(self, group_id: str, since: int = 0, most: int = -1) -> list[PostedDeal]:
        """Newest first."""
        span = ("+inf", since, "BYSCORE", "REV", "LIMIT", 0, most)
        ids = await self._redis.call("ZRANGE", DEALS_OF_GROUP(group_id), *span)
        return list(filter(None, await asyncio.gather(*map(self.get, ids))))

    async def ids_of(self, player_id: str) -> list[str]:
        return sorted(await self._redis.call("SMEMBERS", DEALS_OF_PLAYER(player_id)))

    async def list_for(self, player_id: str, deal_id: str) -> None:
        await self._redis.call("SADD", DEALS_OF_PLAYER(player_id), deal_id)
        await PlayerStore(self._db).update_expiry(player_id)

    async def unlist_for(self, player_id: str, deal_id: str) -> None:
        await self._redis.call("SREM", DEALS_OF_PLAYER(player_id), deal_id)
