"""Where notices go, what each player and chat already knows, and which deliveries fail."""

from collections.abc import Callable

from msgspec import Struct, json

from canfield_race.features.notifications.rules import REMEMBERED_MS, Known
from canfield_race.storage import DAY_S, Key, Store
from canfield_race.wire.notifications import NoticeKind

PUSH_KEY = Key("push-key", "The private key that signs Web Push messages.")
PUSHES = Key("player:{<player>}:pushes", "A player's subscriptions, and the kinds turned off.")
CHATS = Key("chats", "The address of each group's chat.")
SENDERS = Key("challenge:{<challenge>}:senders", "Who hears of tries at a challenge.", 90 * DAY_S)
KNOWN_TO_PLAYER = Key(
    "player:{<player>}:told", "What a player was told.", REMEMBERED_MS // 1000, backed_up=False
)
KNOWN_TO_CHAT = Key(
    "group:{<group>}:told", "What a group's chat was told.", REMEMBERED_MS // 1000, backed_up=False
)
FAILURES = Key(
    "delivery-failures", "The push services and chats that are failing.", 7 * DAY_S, backed_up=False
)


class Subscription(Struct, frozen=True):
    endpoint: str
    p256dh: str
    auth: str
    language: str
    contact: str
    """The server's address, which push services want in case of trouble."""


class Pushes(Struct):
    devices: dict[str, Subscription] = {}
    """By the fingerprint of each device's token. Some may have been signed out since."""
    off: tuple[NoticeKind, ...] = ()


class Chat(Struct, frozen=True):
    url: str
    service: str
    language: str
    origin: str
    """The address at which the admin had the server open."""


class Failure(Struct, frozen=True):
    at: int
    tries: int
    status: int | None


class PushStore(Store):
    async def key(self, new: Callable[[], str]) -> str:
        """The key that signs messages, which ``new`` makes at its first use."""
        key = await self._redis.update(PUSH_KEY(), lambda old: old or new())
        assert key
        return key

    async def get(self, player_id: str) -> Pushes:
        return await self._load(Pushes, PUSHES(player_id)) or Pushes()

    async def change(self, player_id: str, change: Callable[[Pushes], object]) -> None:
        """``change`` alters what it is given."""

        def changed(old: Pushes | None) -> Pushes | None:
            change(pushes := old or Pushes())
            return None if pushes == Pushes() else pushes

        await self._change(Pushes, PUSHES(player_id), changed)

    async def delete(self, player_id: str) -> None:
        await self._redis.call("DEL", PUSHES(player_id), KNOWN_TO_PLAYER(player_id))


class ChatStore(Store):
    async def get(self, group_id: str) -> Chat | None:
        return await self._load(Chat, CHATS(), group_id)

    async def groups(self) -> list[str]:
        return list(await self._redis.call("HKEYS", CHATS()))

    async def save(self, group_id: str, chat: Chat) -> None:
        await self._redis.call("HSET", CHATS(), group_id, json.encode(chat))
        await FailureStore(self._db).clear(group_id)

    async def remove(self, group_id: str) -> None:
        await self._redis.call("HDEL", CHATS(), group_id)
        await FailureStore(self._db).clear(group_id)


class SenderStore(Store):
    async def add(self, challenge_id: str, player_id: str) -> None:
        await self._redis.call("SADD", SENDERS(challenge_id), player_id)
        await self._redis.call("EXPIRE", SENDERS(challenge_id), SENDERS.lifetime_s)

    async def of(self, challenge_id: str) -> set[str]:
        return set(await self._redis.call("SMEMBERS", SENDERS(challenge_id)))

    async def remove(self, challenge_id: str, player_id: str) -> None:
        await self._redis.call("SREM", SENDERS(challenge_id), player_id)


class KnownStore(Store):
    async def change(
        self, key: str, change: Callable[[dict[str, Known]], dict[str, Known]]
    ) -> None:
        """``key`` is a player's or a chat's. ``change`` may be called more than once."""

        lifetime_s = KNOWN_TO_PLAYER.lifetime_s
        await self._change(
            dict[str, Known], key, lambda old: change(old or {}), lifetime_s=lifetime_s
        )


class FailureStore(Store):
    """A failure is kept under a push service's host, or a group's id, until a delivery works."""

    async def note(self, way: str, status: int | None) -> None:
        def counted(old: Failure | None) -> Failure:
            return Failure(self._db.clock.now(), old.tries + 1 if old else 1, status)

        await self._change(Failure, FAILURES(), counted, field=way, lifetime_s=FAILURES.lifetime_s)

    async def clear(self, way: str) -> None:
        await self._redis.call("HDEL", FAILURES(), way)

    async def all(self) -> dict[str, Failure]:
        stored = await self._redis.call("HGETALL", FAILURES())
        return {way: json.decode(each, type=Failure) for way, each in stored.items()}
