"""Finding a room: the public ones, a quick race, and those that a player is already in."""
# JOINED: The public races that closed lately, which the home page shows while nobody is racing.

import asyncio
from contextlib import suppress

from canfield_race.features.deals.service import CreateRoom
from canfield_race.features.players.store import PlayerStore, VisitStore
from canfield_race.features.profiles.store import HistoryStore
from canfield_race.features.records.store import NoSuchRecord, RecordStore
from canfield_race.live.rooms import Rooms
from canfield_race.live.store import Directory, NoSuchRoom
from canfield_race.room import new_rooms, views
from canfield_race.room.commands import Reserve
from canfield_race.room.room import Room
from canfield_race.room.seating import people_only
from canfield_race.storage.database import Database
from canfield_race.storage.shared_reads import SharedReads
from canfield_race.wire.http import ListedRoom, OwnRoom, Player, RecentRace, RoomCodes
from canfield_race.wire.records import Record

LISTED = 30

VISITS_CHECKED = 100

ROOMS_OPENED = 20


async def public_rooms(db: Database) -> tuple[ListedRoom, ...]:
    rooms = [
        room
        for room in await Directory(db).listed(db.clock.steady())
        if room.open or room.phase in ("countdown", "racing")
    ]
    rooms.sort(key=lambda room: (-room.people - room.watchers, room.code))
    return tuple(rooms[:LISTED])


async def own_rooms(player: Player, rooms: Rooms, db: Database) -> tuple[OwnRoom, ...]:
    """Those with an open run come first, and then the latest visited."""

    async def way_back(code: str) -> OwnRoom | None:
        with suppress(NoSuchRoom):
            return views.way_back(await rooms.look(code), player.id)
        return None

    latest = (await VisitStore(db).rooms(player.id, VISITS_CHECKED))[:ROOMS_OPENED]
    found = filter(None, await asyncio.gather(*map(way_back, latest)))
    return tuple(sorted(found, key=lambda room: not room.racing))


async def quick_race(
    player: Player, rooms: Rooms, db: Database, create_room: CreateRoom
) -> RoomCodes:
    """Reserve a seat in a room where others are waiting, or else create a room for them to find.

    People can end up waiting in two rooms, as when a countdown is called off. Everybody tries the
    rooms in the same order, so those who ask again come together.
    """
    if player.bot:
        raise people_only()
    listed = await Directory(db).listed(db.clock.steady())
    for code in sorted(r.code for r in listed if r.kind == "quick" and r.phase == "lobby"):
        if seated := await _reserve(db, code, player, rooms):
            return seated
    newest = await Directory(db).quick_room()
    while True:
        if newest and (seated := await _reserve(db, newest, player, rooms)):
            return seated
        new = await create_room(new_rooms.quick_race(player, db.clock.now()))
        newest = await Directory(db).replace_quick_room(newest, new.code)
        if newest == new.code:
            return new


async def _reserve(db: Database, code: str, player: Player, rooms: Rooms) -> RoomCodes | None:
    with suppress(NoSuchRoom):
        async with rooms.open(code) as replica:
            await VisitStore(db).add(player.id, code)
            if not (await replica.submit(Reserve(player.id, player.name))).refusal:
                return RoomCodes(code=code, watch_code=replica.room.watch_code)
    return None


RACES_LISTED = 5

FRESH_S = 1

MOST_MOVES = 10_000
"""The home page downloads the record of the race that it plays, so a longer race is left out."""


async def offer(db: Database, room: Room, record: Record) -> None:
    """List a round if it is public and worth watching. The room must be as the round left it."""
    played = any(place.kind == "person" and place.cards > 1 for place in record.standings)
    moves = sum(len(run.moves) for run in record.runs)
    if room.settings.public and played and len(record.runs) > 1 and moves <= MOST_MOVES:
        await Directory(db).add_race(record.id, record.closed_at)


class RecentRaces:
    """Only records' ids are stored, so names, bans and deletions are looked up on reading."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._reads = SharedReads(self._read, FRESH_S)

    async def latest(self) -> tuple[RecentRace, ...]:
        return (await self._reads.get([RACES_LISTED]))[RACES_LISTED]

    async def _read(self, most: int) -> tuple[RecentRace, ...]:
        races = []
        for record_id in await Directory(self._db).races(self._db.clock.now()):
            try:
                record = await RecordStore(self._db).get(record_id)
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
            PlayerStore(self._db).get(player), HistoryStore(self._db).result(player, record.id)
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
