"""The public races that closed lately, which the home page shows while nobody is racing."""

import asyncio

from canfield_race.community.shared_reads import SharedReads
from canfield_race.race.room import Room
from canfield_race.store.records import NoSuchRecord
from canfield_race.store.store import Store
from canfield_race.wire.http import RecentRace
from canfield_race.wire.records import Record

LISTED = 5
FRESH_S = 1
MOST_MOVES = 10_000
"""The home page downloads the record of the race that it plays, so a longer race is left out."""


async def offer(store: Store, room: Room, record: Record) -> None:
    """List a round if it is public and worth watching. The room must be as the round left it."""
    played = any(place.kind == "person" and place.cards > 1 for place in record.standings)
    moves = sum(len(run.moves) for run in record.runs)
    if room.settings.public and played and len(record.runs) > 1 and moves <= MOST_MOVES:
        await store.directory.add_race(record.id, record.closed_at)


class RecentRaces:
    """Only records' ids are stored, so names, bans and deletions are looked up on reading."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._reads = SharedReads(self._read, FRESH_S)

    async def latest(self) -> tuple[RecentRace, ...]:
        return (await self._reads.get([LISTED]))[LISTED]

    async def _read(self, most: int) -> tuple[RecentRace, ...]:
        races = []
        for record_id in await self._store.directory.races(self._store.clock.now()):
            try:
                record = await self._store.records.get(record_id)
            except NoSuchRecord:  # It has been pruned.
                continue
            people = [run.player for run in record.runs if run.kind == "person"]
            if all(await asyncio.gather(*(self._may_show(each, record) for each in people))):
                races.append(_summary(record))
            if len(races) == most:
                break
        return tuple(races)

    async def _may_show(self, player: str, record: Record) -> bool:
        account, result = await asyncio.gather(
            self._store.players.get(player), self._store.histories.result(player, record.id)
        )
        return account is not None and not account.banned and not (result and result.struck)


def _summary(record: Record) -> RecentRace:
    return RecentRace(
        record=record.id,
        closed_at=record.closed_at,
        grade=record.grade,
        variant=record.rules.variant,
        standings=record.standings,
        winners=record.winners,
    )
