"""Keeping the stored copy of a match up to date with its room and its players' accounts."""

import asyncio

from msgspec.structs import replace

from canfield_race.race.match_record import MatchRecord, match_record, merged, with_accounts
from canfield_race.race.room import Room
from canfield_race.store.jobs import Enrolment
from canfield_race.store.matches import Change
from canfield_race.store.players import is_alias
from canfield_race.store.store import Store


async def save(store: Store, room: Room) -> None:
    """Store the room's match, if it has one. Any process may call this, however late or often."""
    if (offered := match_record(room)) is None:
        return
    match = offered.match
    # The lists come first, so that a deletion or a ban finds every match that names its player.
    # The hosts are listed too, because they may have sat out.
    listed = {*offered.people, *room.hosts}
    await asyncio.gather(
        *(store.matches.list_for(player, match.id, offered.started_at) for player in listed),
        *(store.matches.note_round(round.record, match.id) for round in match.played),
    )
    await _settle(store, match.id, lambda old: _checked(store, merged(old, offered)))


async def refresh(store: Store, match_id: str) -> None:
    """Bring a match up to date after one of its players is deleted, banned or let back in."""
    await _settle(store, match_id, lambda old: _checked(store, old))


async def strike(store: Store, match_id: str, record_id: str, player: str, struck: bool) -> None:
    async def amended(old: MatchRecord | None) -> MatchRecord | None:
        return old and replace(old, match=old.match.with_strike(record_id, player, struck))

    await _settle(store, match_id, amended)


async def _settle(store: Store, match_id: str, change: Change) -> None:
    """Change the match, and then tell its group, whose season and ratings follow from it."""
    record = await store.matches.settle(match_id, change)
    if record and record.group:
        await store.seasons.note_match(record.group, match_id, record.started_at)
        if record.match.over:
            await store.jobs.add(Enrolment(record.group, store.clock.now()))


async def _checked(store: Store, record: MatchRecord | None) -> MatchRecord | None:
    """A room keeps a deleted player's id, so every write asks the accounts who is still there."""
    if record is None:
        return None
    people = [player for player in record.people if not is_alias(player)]
    aliases, banned = {}, set()
    accounts = await asyncio.gather(*map(store.players.get, people))
    for player, account in zip(people, accounts, strict=True):
        if account is None:
            aliases[player] = await store.players.alias(player)
        elif account.banned:
            banned.add(player)
    return with_accounts(record, aliases, frozenset(banned))
