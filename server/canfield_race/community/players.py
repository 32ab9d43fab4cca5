"""Guests: a name and a token, with no sign-up."""

import secrets

from canfield_race.store.codes import random_id
from canfield_race.store.players import Players
from canfield_race.wire.http import Credentials, Player

_ADJECTIVES = (
    "Amber Bold Brisk Calm Clever Cosmic Daring Eager Fleet Gentle Golden Happy Jolly Keen Lively "
    "Lucky Merry Nimble Plucky Quiet Rapid Silver Sly Snappy Steady Sunny Swift Tidy Witty Zesty"
)
_ANIMALS = (
    "Badger Bison Crane Falcon Ferret Finch Fox Gecko Hare Heron Ibex Koala Lemur Lynx Magpie "
    "Marten Moose Newt Otter Owl Panda Puffin Raven Robin Seal Stoat Tapir Tiger Walrus Wren"
)


async def welcome(players: Players, name: str | None) -> Credentials:
    name = name or " ".join(secrets.choice(words.split()) for words in (_ADJECTIVES, _ANIMALS))
    guest = Credentials(id=random_id(), name=name, token=secrets.token_urlsafe(32))
    await players.save(guest)
    await players.add_token(guest.token, guest.id)
    return guest


async def rename(players: Players, player: Player, name: str) -> Player:
    renamed = Player(id=player.id, name=name)
    await players.save(renamed)
    return renamed
