"""Guests: a name and a token for each device, with no sign-up."""

import asyncio
import re
import secrets
from collections.abc import Awaitable, Callable
from itertools import filterfalse
from operator import attrgetter
from typing import NamedTuple

from canfield_race.features.duties import Erasure, Merger
from canfield_race.features.players.rules import folded, search_for
from canfield_race.features.players.sign_in_store import (
    LINK_LIFETIME_S,
    RevocationStore,
    SecretStore,
)
from canfield_race.features.players.store import (
    Account,
    PlayerStore,
    RosterEntry,
    fingerprint,
    is_alias,
)
from canfield_race.features.players.visit_store import VisitStore
from canfield_race.live.replica import Replica
from canfield_race.live.rooms import Rooms
from canfield_race.room.commands import Erase, RenamePlayer, TrimLog
from canfield_race.room.decide import has_run_under_way
from canfield_race.room.room import Room
from canfield_race.storage import CODE_LENGTH, DAY_S, Database, random_code, random_id
from canfield_race.wire import limits
from canfield_race.wire.errors import Refusal
from canfield_race.wire.players import (
    Credentials,
    Device,
    DeviceList,
    LinkCode,
    NewPlayer,
    Player,
    RecoveryKey,
    SignIn,
)
from canfield_race.wire.text import clean_code

RECOVERY_KEY_LENGTH = 28
"""134 bits."""

_DEVICE_ID_LENGTH = 12

_SEEN_PRECISION_MS = 60_000

_ADJECTIVES = (
    "Amber Bold Brisk Calm Clever Cosmic Daring Eager Fleet Gentle Golden Happy Jolly Keen Lively "
    "Lucky Merry Nimble Plucky Quiet Rapid Silver Sly Snappy Steady Sunny Swift Tidy Witty Zesty"
)

_ANIMALS = (
    "Badger Bison Crane Falcon Ferret Finch Fox Gecko Hare Heron Ibex Koala Lemur Lynx Magpie "
    "Marten Moose Newt Otter Owl Panda Puffin Raven Robin Seal Stoat Tapir Tiger Walrus Wren"
)


class Login(NamedTuple):
    """A token that this server knows, and the account that it opens."""

    token: str
    account: Account

    @property
    def device(self) -> str:
        return fingerprint(self.token)


async def welcome(db: Database, request: NewPlayer) -> Credentials:
    made_up = " ".join(secrets.choice(words.split()) for words in (_ADJECTIVES, _ANIMALS))
    player = Player(id=random_id(), name=request.name or made_up, bot=request.bot)
    await PlayerStore(db).create(player)
    return await _add_device(db, player, request.device)


async def login(db: Database, token: str) -> Login | None:
    """A token begins with the id that its player had when it was made."""
    store, player_id = PlayerStore(db), token.partition(".")[0]
    account = await store.get(player_id) or await store.get(await store.current_id(player_id))
    return Login(token, account) if account and fingerprint(token) in account.devices else None


def admit(account: Account) -> Player:
    if account.banned:
        raise Refusal("banned", "The operator of this server has banned you.")
    return account.player


def check_not_banned(account: Account) -> None:
    if account.banned:
        raise Refusal("lift_ban", "That player is banned. Lift the ban first.")


async def note_visit(db: Database, account: Account) -> None:
    if (now := db.clock.now()) > account.seen + _SEEN_PRECISION_MS:
        await PlayerStore(db).update(account.player.id, seen=now)
    await PlayerStore(db).update_expiry(account.player.id, visited=True)


async def find(db: Database, text: str) -> list[RosterEntry]:
    """Those whose whole name is the text come first, and then those who were seen latest."""
    matches, wanted = search_for(text), folded(text)
    whole: dict[str, RosterEntry] = {}
    partly: dict[str, RosterEntry] = {}
    async for entry in PlayerStore(db).roster():
        if matches(entry.id, entry.name):
            (whole if wanted and folded(entry.name) == wanted else partly)[entry.id] = entry
    return [
        entry
        for found in (whole, partly)
        for entry in sorted(found.values(), key=attrgetter("seen"), reverse=True)
    ]


async def sign_in_code(db: Database, player_id: str, admin: str | None) -> str:
    """A link code for someone who has no device left to make one on."""
    check_not_banned(await account_of(db, player_id))
    code = random_code(CODE_LENGTH)
    await SecretStore(db).offer_link(player_id, code, DAY_S, admin=admin or "")
    return code


async def link_code(db: Database, player: Player, device: str) -> LinkCode:
    """The code works only while the device that asked for it is signed in."""
    code = random_code(CODE_LENGTH)
    await SecretStore(db).offer_link(player.id, code, LINK_LIFETIME_S, device=device)
    now = db.clock.now()
    return LinkCode(code=code, expires_at=now + LINK_LIFETIME_S * 1000, now=now)


async def draft_key(db: Database, player: Player) -> RecoveryKey:
    """Make a recovery key. Older keys still work, because the player may never receive this one."""
    key = random_code(RECOVERY_KEY_LENGTH)
    await SecretStore(db).draft_recovery(player.id, key)
    await PlayerStore(db).update_expiry(player.id)
    return RecoveryKey(key="-".join(re.findall("....", key)))


async def confirm_key(db: Database, player: Player, saved: RecoveryKey) -> None:
    """The player has saved this key, so it replaces all their other keys."""
    if not await SecretStore(db).confirm_recovery(player.id, clean_code(saved.key)):
        raise Refusal(
            "no_such_secret", "Another key has replaced this one. Make a new key.", case="replaced"
        )


def _clean_secret(text: str) -> str:
    """A link carries its code after the #, which browsers keep out of requests."""
    return clean_code(text.rpartition("#")[2].partition("&")[0])


async def signs_in(db: Database, text: str) -> bool:
    """Whether this is somebody's link code or recovery key. Asking doesn't use it up."""
    return await SecretStore(db).knows_secret(_clean_secret(text))


async def redeem(db: Database, text: str) -> Account:
    """The account that a link code or a recovery key opens. A link code is used up."""
    secret = _clean_secret(text)
    find = SecretStore(db).redeem_link if len(secret) == CODE_LENGTH else SecretStore(db).recover
    player_id = await find(secret)
    account = await PlayerStore(db).get(player_id) if player_id else None
    if account is None:
        raise Refusal(
            "no_such_secret", "That code or key is wrong, used or out of date.", case="wrong"
        )
    return account


async def sign_in(db: Database, request: SignIn) -> Credentials:
    account = await redeem(db, request.secret)
    player = admit(account)
    oldest_first = sorted(account.devices, key=lambda device: account.devices[device][1])
    for device in oldest_first[: 1 - limits.DEVICES]:
        await PlayerStore(db).remove_device(player.id, device)
    return await _add_device(db, player, request.device)


async def devices(db: Database, player: Player, current: str) -> DeviceList:
    account = await account_of(db, player.id)
    found = [
        Device(
            id=id_of(key),
            name=name,
            since=at,
            current=key == current,
            options=account.options(key),
        )
        for key, (name, at) in account.devices.items()
    ]
    return DeviceList(
        devices=tuple(sorted(found, key=lambda device: device.since)),
        has_recovery_key=account.recovery is not None,
        has_draft_key=bool(account.drafts),
    )


def id_of(device: str) -> str:
    """A device's public id is the start of its token's fingerprint."""
    return device[:_DEVICE_ID_LENGTH]


async def sign_out(db: Database, player: Player, device_id: str) -> None:
    account = await account_of(db, player.id)
    device = next((key for key in account.devices if id_of(key) == device_id), None)
    if device is None:
        raise Refusal("no_such_device", "That device is not signed in.")
    await PlayerStore(db).remove_device(player.id, device)
    await RevocationStore(db).add(player.id)


async def account_of(db: Database, player_id: str) -> Account:
    account = await PlayerStore(db).get(player_id)
    if account is None:
        raise Refusal("no_such_player", "There is no such player.", case="unknown")
    return account


async def _add_device(db: Database, player: Player, device: str | None) -> Credentials:
    token = f"{player.id}.{secrets.token_urlsafe(32)}"
    await PlayerStore(db).add_device(player.id, token, device or "A device", db.clock.now())
    return Credentials(**player.model_dump(), token=token)


async def note_named(db: Database, code: str, *player_ids: str) -> None:
    """Call this after naming players in a room that they may never come to."""
    people = filterfalse(is_alias, player_ids)
    await asyncio.gather(*(VisitStore(db).mention(each, code) for each in people))
    await check_still_here(db, code, *player_ids)


async def check_still_here(db: Database, code: str, *player_ids: str) -> None:
    """Call this after giving a room or its record these ids, or these players' names.

    A deletion or a merge may just have passed the room. If so, it is run again.
    """
    people = await PlayerStore(db).look_up(filterfalse(is_alias, player_ids))
    for id, person in people.items():
        if person.deleted or person.merged_into:
            await VisitStore(db).add(id, code)
            await db.jobs.add(Merger(id, person.merged_into) if person.merged_into else Erasure(id))


async def leave_rooms(
    db: Database, rooms: Rooms, player_id: str, leave: Callable[[Replica], Awaitable[Room]]
) -> None:
    """``leave`` takes the id out of each room that may name it, and returns what the room then is.

    An id stays while its run is under way. Recording that round queues the caller's job again.
    """
    visits = await VisitStore(db).times(player_id)

    async def visit(replica: Replica) -> None:
        if has_run_under_way(room := await leave(replica), player_id):
            visits.pop(room.code, None)

    await rooms.tell(await VisitStore(db).rooms(player_id), visit)
    await VisitStore(db).remove(player_id, visits)


async def erase_from_room(player_id: str, alias: str, replica: Replica) -> Room:
    await replica.submit(Erase(player_id))
    room = (await replica.submit(TrimLog({player_id: alias}))).room
    await replica.submit(TrimLog())  # That snapshot may share its entry with an older event.
    return room


async def tell_room(
    db: Database, replica: Replica, player_id: str, *, by_operator: bool = False
) -> None:
    """The name is read again afterwards, so that the later of two concurrent renames wins."""
    told = None
    while (latest := await PlayerStore(db).person(player_id)) != told:
        await replica.submit(RenamePlayer(player_id, latest.name, by_operator, latest.emoji))
        told = latest
    await replica.submit(TrimLog())
