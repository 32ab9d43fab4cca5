"""Guests: a name and a token for each device, with no sign-up."""

import re
import secrets
from typing import NamedTuple

from canfield_race.community import leaderboards
from canfield_race.store import keys
from canfield_race.store.codes import CODE_LENGTH, random_code, random_id
from canfield_race.store.players import Account, fingerprint
from canfield_race.store.store import Store
from canfield_race.wire import limits
from canfield_race.wire.errors import Refusal
from canfield_race.wire.http import Credentials, NewPlayer, Player
from canfield_race.wire.profile import Device, DeviceList, LinkCode, RecoveryKey, SignIn
from canfield_race.wire.text import clean_code

RECOVERY_KEY_LENGTH = 28
"""134 bits."""
_DEVICE_ID_LENGTH = 12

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


async def welcome(store: Store, request: NewPlayer) -> Credentials:
    made_up = " ".join(secrets.choice(words.split()) for words in (_ADJECTIVES, _ANIMALS))
    player = Player(id=random_id(), name=request.name or made_up, bot=request.bot)
    await store.players.create(player)
    return await _add_device(store, player, request.device)


async def login(store: Store, token: str) -> Login | None:
    account = await store.players.get(token.partition(".")[0])
    return Login(token, account) if account and fingerprint(token) in account.devices else None


def admit(account: Account) -> Player:
    if account.banned:
        raise Refusal("banned", "The operator of this server has banned you.")
    return account.player


async def in_good_standing(store: Store, player_id: str) -> bool:
    """Whether this is still a player, who is neither banned nor deleted and has not expired."""
    account = await store.players.get(player_id)
    return account is not None and not account.banned


async def rename(store: Store, player: Player, name: str) -> Player:
    """Change only the account. ``names.rename`` also updates the player's rooms."""
    [old_name] = await store.players.names([player.id])  # ``player`` may have an older name.
    await store.players.update(player.id, name=name)
    if name != old_name:
        await leaderboards.announce_player(store, player.id)
    return player.model_copy(update={"name": name})


async def link_code(store: Store, player: Player, device: str) -> LinkCode:
    """The code works only while the device that asked for it is signed in."""
    code = random_code(CODE_LENGTH)
    await store.players.offer_link(player.id, device, code, keys.LINK_LIFETIME_S)
    now = store.clock.now()
    return LinkCode(code=code, expires_at=now + keys.LINK_LIFETIME_S * 1000, now=now)


async def draft_key(store: Store, player: Player) -> RecoveryKey:
    """Make a recovery key. Older keys still work, because the player may never receive this one."""
    key = random_code(RECOVERY_KEY_LENGTH)
    await store.players.persist(player.id)
    await store.players.draft_recovery(player.id, key)
    return RecoveryKey(key="-".join(re.findall("....", key)))


async def confirm_key(store: Store, player: Player, saved: RecoveryKey) -> None:
    """The player has saved this key, so it replaces all their other keys."""
    if not await store.players.confirm_recovery(player.id, clean_code(saved.key)):
        raise Refusal(
            "no_such_secret", "Another key has replaced this one. Make a new key.", case="replaced"
        )


def _clean_secret(text: str) -> str:
    """A link carries its code after the #, which browsers keep out of requests."""
    return clean_code(text.rpartition("#")[2].partition("&")[0])


async def signs_in(store: Store, text: str) -> bool:
    """Whether this is somebody's link code or recovery key. Asking doesn't use it up."""
    return await store.players.knows_secret(_clean_secret(text))


async def sign_in(store: Store, request: SignIn) -> Credentials:
    secret = _clean_secret(request.secret)
    find = store.players.redeem_link if len(secret) == CODE_LENGTH else store.players.recover
    player_id = await find(secret)
    account = await store.players.get(player_id) if player_id else None
    if account is None:
        raise Refusal(
            "no_such_secret", "That code or key is wrong, used or out of date.", case="wrong"
        )
    player = admit(account)
    oldest_first = sorted(account.devices, key=lambda device: account.devices[device][1])
    for device in oldest_first[: 1 - limits.DEVICES]:
        await store.players.remove_device(player.id, device)
    return await _add_device(store, player, request.device)


async def devices(store: Store, player: Player, current: str) -> DeviceList:
    account = await account_of(store, player.id)
    found = [
        Device(
            id=id_of(key),
            name=name,
            since=at,
            current=key == current,
            options=await store.players.options(player.id, key),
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


async def sign_out(store: Store, player: Player, device_id: str) -> None:
    account = await account_of(store, player.id)
    device = next((key for key in account.devices if id_of(key) == device_id), None)
    if device is None:
        raise Refusal("no_such_device", "That device is not signed in.")
    await store.players.remove_device(player.id, device)
    await store.revocations.add(player.id, store.clock.steady())


async def account_of(store: Store, player_id: str) -> Account:
    account = await store.players.get(player_id)
    if account is None:
        raise Refusal("no_such_player", "There is no such player.", case="unknown")
    return account


async def _add_device(store: Store, player: Player, device: str | None) -> Credentials:
    token = f"{player.id}.{secrets.token_urlsafe(32)}"
    await store.players.add_device(player.id, token, device or "A device", store.clock.now())
    return Credentials(**player.model_dump(), token=token)
