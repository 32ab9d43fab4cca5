"""Each player's account, and the one look-up of what anybody may be told of them."""

import asyncio
import hashlib
import hmac
import json
import secrets
from collections.abc import AsyncGenerator, AsyncIterator, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, Literal, NamedTuple

import msgspec
from pydantic import TypeAdapter

from canfield_race.features.players.merge_store import MergeStore
from canfield_race.room.room import ANONYMOUS
from canfield_race.storage import DAY_S, Key, Lua, Store, random_id
from canfield_race.storage.compaction import ERASURES
from canfield_race.storage.keys import DECLARED
from canfield_race.wire.players import DeviceOptions, Named, Options, Player

GUEST_LIFETIME_S = 90 * DAY_S

PLAYER = Key(
    "player:{<player>}",
    "A player and their devices. A guest with nothing to lose lasts 90 days from their last visit.",
)
DELETED = Key("players:deleted", "Hashes of deleted players' ids, so no restore brings one back.")
ALIAS_SECRET = Key("alias-secret", "The secret from which deleted players' aliases are made.")

LOOK_UPS_AT_ONCE = 200
"""Few enough keys that no move waits while they are read."""

DEVICE_FIELD = "device:"
OPTION_FIELD = "option:"
_ALIAS_SUFFIX = "-deleted"
_DeviceFacts = TypeAdapter(tuple[str, int])

UNLESS_DELETED = """
if redis.call('EXISTS', KEYS[1]) == 0 or redis.call('HEXISTS', KEYS[1], 'deleted') == 1 then
  return
end
"""
"""The start of a script whose first key is ``PLAYER``. A late write must not undo a deletion."""

_CHOOSE = Lua(
    UNLESS_DELETED
    + """
if redis.call('HGET', KEYS[1], 'name_kept') == '1' then return 0 end
redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
"""
)

# Fetching each player with a command of its own is ten times as slow.
_FIELDS_OF_EACH = Lua("""
local rows = {}
for i, key in ipairs(KEYS) do rows[i] = redis.call('HMGET', key, unpack(ARGV)) end
return cjson.encode(rows)
""")

_PERSON = "name", "emoji", "deleted", "banned", "bot", "program_dailies"

_UPDATE = Lua(UNLESS_DELETED + "redis.call('HSET', KEYS[1], unpack(ARGV))")

# KEYS are the player, the keys that last as long as they do, and from ARGV[1] those that keep them.
_UPDATE_EXPIRY = Lua("""
local first_keeper = tonumber(ARGV[1])
local confirmed, drafts, admin = unpack(redis.call('HMGET', KEYS[1], 'recovery', 'drafts', 'admin'))
local kept = confirmed or drafts or admin == '1'
  or redis.call('EXISTS', unpack(KEYS, first_keeper)) > 0
for i = 1, first_keeper - 1 do
  if kept then
    redis.call('PERSIST', KEYS[i])
  else
    redis.call('EXPIRE', KEYS[i], ARGV[2], 'NX')
    if ARGV[3] == '1' then redis.call('EXPIRE', KEYS[i], ARGV[2], 'GT') end
  end
end
""")


def fingerprint(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def is_banned(fields: Mapping[str, str]) -> bool:
    """``fields`` are those of a player's hash."""
    return fields.get("banned") == "1"


def is_alias(player_id: str) -> bool:
    return player_id.endswith(_ALIAS_SUFFIX)


def _alias_of(player_id: str, secret: str) -> str:
    return hmac.digest(secret.encode(), player_id.encode(), "sha256").hex()[:16] + _ALIAS_SUFFIX


def _option_field(name: str, device: str) -> str:
    """Each option has a field of its own, so two devices that change one each lose neither."""
    return (
        f"{OPTION_FIELD}{name}:{device}"
        if name in DeviceOptions.model_fields
        else OPTION_FIELD + name
    )


@dataclass(frozen=True, slots=True)
class Account:
    player: Player
    banned: bool
    admin: bool
    name_kept: bool
    """An admin has given them a name that they can't change."""
    seen: int
    devices: dict[str, tuple[str, int]]
    """Each device's name and sign-in time, by the fingerprint of its token."""
    recovery: str | None
    """The fingerprint of the confirmed recovery key. After a merge there may be several."""
    drafts: tuple[str, ...]
    """The fingerprints of newer recovery keys, which work but are not yet confirmed."""
    stored_options: dict[str, str]

    def options(self, device: str) -> Options:
        texts = {
            name: self.stored_options.get(_option_field(name, device))
            for name in Options.model_fields
        }
        return Options(**{name: json.loads(text) for name, text in texts.items() if text})


@dataclass(frozen=True, slots=True)
class Person:
    """What anybody may be told of the player with some id."""

    name: str = ANONYMOUS
    deleted: bool = False
    """There is no such player: they were deleted, they expired, or the id is an alias."""
    banned: bool = False
    bot: bool = False
    has_program_dailies: bool = False
    """Some daily of theirs was played at a program's speed, and is on no public board."""
    emoji: str | None = None
    """It is not shown while they are banned."""
    merged_into: str | None = None
    """The id is a former one of this player's, whom the other fields describe."""

    @property
    def active(self) -> bool:
        return not (self.deleted or self.banned)


class RosterEntry(NamedTuple):
    id: str
    name: str
    seen: int
    admin: bool
    inviter: str
    """``features/door`` stores this. It is empty if nobody invited them."""


class PlayerStore(Store):
    async def look_up(self, player_ids: Iterable[str]) -> dict[str, Person]:
        """Every id has an answer. A long list is read in batches, so that races don't wait."""
        ids = list(dict.fromkeys(player_ids))
        return {id: await self._person(id, row) async for id, row in self._rows(ids, *_PERSON)}

    async def named(self, player_ids: Iterable[str]) -> tuple[Named, ...]:
        people = await self.look_up(player_ids)
        return tuple(Named(player=id, name=person.name) for id, person in people.items())

    async def person(self, player_id: str) -> Person:
        row = await self._redis.call("HMGET", PLAYER(player_id), *_PERSON)
        return await self._person(player_id, row)

    async def _rows(self, ids: Sequence[str], *fields: str) -> AsyncIterator[tuple[str, list[Any]]]:
        """Yield each id with these fields of its player. One that is missing is False."""
        for start in range(0, len(ids), LOOK_UPS_AT_ONCE):
            batch = ids[start : start + LOOK_UPS_AT_ONCE]
            keys = list(map(PLAYER, batch))
            # On a cluster, one script can't read keys of several hash slots.
            calls = [[key] for key in keys] if self._redis.clustered else [keys]
            asked = (self._redis.run_on(_FIELDS_OF_EACH, each, *fields) for each in calls)
            rows = chain.from_iterable(map(msgspec.json.decode, await asyncio.gather(*asked)))
            for pair in zip(batch, rows, strict=True):
                yield pair

    async def _person(self, player_id: str, row: list[Any]) -> Person:
        name, emoji, deleted, *flags = row
        if not name or deleted:
            *former, now = await MergeStore(self._db).chain(player_id)
            if former and not (person := await self.person(now)).deleted:
                return replace(person, merged_into=now)
            return Person(deleted=True)
        banned, bot, program_dailies = (flag == "1" for flag in flags)
        return Person(name, False, banned, bot, program_dailies, None if banned else emoji or None)

    async def create(self, player: Player) -> None:
        key = PLAYER(player.id)
        await asyncio.gather(
            self._redis.call("HSET", key, "name", player.name, "bot", int(player.bot)),
            self._redis.call("EXPIRE", key, GUEST_LIFETIME_S),
        )

    async def get(self, player_id: str) -> Account | None:
        fields = await self._redis.call("HGETALL", PLAYER(player_id))
        if not fields or "deleted" in fields:
            return None
        return Account(
            Player(
                id=player_id,
                name=fields["name"],
                bot=fields["bot"] == "1",
                emoji=fields.get("emoji") or None,
            ),
            banned=is_banned(fields),
            admin=fields.get("admin") == "1",
            name_kept=fields.get("name_kept") == "1",
            seen=int(fields.get("seen", 0)),
            devices={
                field.removeprefix(DEVICE_FIELD): _DeviceFacts.validate_json(value)
                for field, value in fields.items()
                if field.startswith(DEVICE_FIELD)
            },
            recovery=fields.get("recovery"),
            drafts=tuple(fields.get("drafts", "").split()),
            stored_options={
                name: text for name, text in fields.items() if name.startswith(OPTION_FIELD)
            },
        )

    async def everyone(self) -> AsyncGenerator[str, None]:
        async for key in self._db.keyspace.names(PLAYER):
            yield PLAYER.parts(key)[0]

    async def roster(self) -> AsyncGenerator[RosterEntry, None]:
        """Every player, in no order. One may come twice."""
        ids = [id async for id in self.everyone()]
        rows = self._rows(ids, "name", "deleted", "seen", "admin", "inviter")
        async for id, (name, deleted, seen, admin, inviter) in rows:
            if name and not deleted:
                yield RosterEntry(id, name, int(seen), admin == "1", inviter or "")

    async def choose(self, player_id: str, field: Literal["name", "emoji"], text: str) -> bool:
        """Returns False, and changes nothing, if an admin has made them keep their name."""
        return bool(await self._redis.run(_CHOOSE, PLAYER(player_id), field, text) != 0)

    async def update(self, player_id: str, **fields: str | int) -> None:
        pairs = (word for pair in fields.items() for word in pair)
        await self._redis.run(_UPDATE, PLAYER(player_id), *pairs)

    async def update_expiry(self, player_id: str, *, visited: bool = False) -> None:
        """Call this after writing or removing a player's lasting keys.

        An admin, and a player with a recovery key or any key that ``keeps_player``, lasts for
        good. Any other expires, and so do the rest of their lasting keys. A visit puts that off,
        and never brings it nearer, as it could while Redis's clock is behind.
        """
        theirs = [kind for kind in DECLARED if kind.template.startswith(PLAYER.template + ":")]
        keepers = [kind for kind in theirs if kind.keeps_player]
        lasting = [PLAYER, *(k for k in theirs if not (k.keeps_player or k.lifetime_s))]
        names = [kind(player_id) for kind in (*lasting, *keepers)]
        arguments = len(lasting) + 1, GUEST_LIFETIME_S, int(visited)
        await self._redis.run_on(_UPDATE_EXPIRY, names, *arguments)

    async def mark_deleted(self, player_id: str) -> None:
        """From now on the player has no account, and looking up their name gives "Anonymous"."""
        await self._redis.call("SADD", DELETED(), fingerprint(player_id))
        await self.update(player_id, name=ANONYMOUS, emoji="", deleted=1)

    async def was_deleted(self, player_id: str) -> bool:
        return bool(await self._redis.call("SISMEMBER", DELETED(), fingerprint(player_id)))

    async def current_id(self, player_id: str) -> str:
        """The id of the player whom this one has become, which is usually the same."""
        return (await self.person(player_id)).merged_into or player_id

    async def still_to_merge(self, player_id: str) -> list[str]:
        """The ids that have yet to be moved into this player, or into whom they are becoming."""
        merges = MergeStore(self._db)
        former = await merges.former_ids((await merges.chain(player_id))[-1])
        return [old for old in former if await self._db.keyspace.has(PLAYER(old))]

    async def delete(self, player_id: str) -> None:
        await self._redis.call("DEL", PLAYER(player_id))
        await self._redis.call("SET", ERASURES(), random_id())

    async def alias(self, player_id: str) -> str:
        """The id that replaces a deleted player's.

        It is the same every time, so an erasure can be repeated. It is keyed with a secret, so
        those who knew the old id can't compute it. An alias stays as it is.
        """
        return (await self.aliases([player_id]))[0]

    async def aliases(self, player_ids: Sequence[str]) -> list[str]:
        if not player_ids:
            return []
        while (secret := await self._redis.call("GET", ALIAS_SECRET())) is None:
            await self._redis.call("SET", ALIAS_SECRET(), secrets.token_hex(), "NX")
        return [each if is_alias(each) else _alias_of(each, secret) for each in player_ids]

    async def add_device(self, player_id: str, token: str, name: str, now: int) -> None:
        facts = _DeviceFacts.dump_json((name, now)).decode()
        await self.update(player_id, seen=now, **{DEVICE_FIELD + fingerprint(token): facts})

    async def remove_device(self, player_id: str, token_fingerprint: str) -> None:
        options = (_option_field(name, token_fingerprint) for name in DeviceOptions.model_fields)
        await self._redis.call(
            "HDEL", PLAYER(player_id), DEVICE_FIELD + token_fingerprint, *options
        )

    async def change_options(self, player_id: str, device: str, changes: Options) -> None:
        chosen = changes.model_dump(exclude_none=True)
        fields = {_option_field(name, device): json.dumps(chosen[name]) for name in chosen}
        if fields:
            await self.update(player_id, **fields)
