"""What the home page leads to: public rooms, a player's own, rivals, and recent races."""

import asyncio
from contextlib import suppress

from async_lru import alru_cache

from canfield_race.features.deals.service import CreateRoom
from canfield_race.features.lobby.store import LobbyStore
from canfield_race.features.players import service as players
from canfield_race.features.players.store import PlayerStore
from canfield_race.features.players.visit_store import VisitStore
from canfield_race.features.profiles.store import HistoryStore, ResultList
from canfield_race.features.records.store import NoSuchRecord, RecordStore
from canfield_race.live.rooms import Rooms
from canfield_race.live.store import ListingStore, NoSuchRoom
from canfield_race.room import new_rooms, views
from canfield_race.room.commands import Reserve
from canfield_race.room.room import Room
from canfield_race.room.seating import people_only
from canfield_race.solver import rivals
from canfield_race.storage import Database
from canfield_race.wire.lobby import ListedRoom, OwnRoom, RecentRace, RoomCodes
from canfield_race.wire.players import Player
from canfield_race.wire.profiles import Result
from canfield_race.wire.records import Record

ROOMS_LISTED = 30
VISITS_CHECKED = 100
ROOMS_OPENED = 20
RACES_LISTED = 5
RESULTS_CHECKED = 15
MOST_MOVES = 10_000
"""The home page downloads the record of the race that it plays, so a longer race is left out."""


async def public_rooms(db: Database) -> tuple[ListedRoom, ...]:
    rooms = [
        room
        for room in await ListingStore(db).listed(db.clock.steady())
        if room.open or room.phase in ("countdown", "racing")
    ]
    rooms.sort(key=lambda room: (-room.people - room.watchers, room.code))
    return tuple(rooms[:ROOMS_LISTED])


async def own_rooms(player: Player, rooms: Rooms, db: Database) -> tuple[OwnRoom, ...]:
    """Those with an open run come first, and then the latest visited.

    The rooms are read one at a time, so that live races get their turn between them.
    """
    found = []
    for code in (await VisitStore(db).rooms(player.id, VISITS_CHECKED))[:ROOMS_OPENED]:
        with suppress(NoSuchRoom):
            if way_back := views.way_back(await rooms.look(code), player.id):
                found.append(way_back)
    return tuple(sorted(found, key=lambda room: not room.racing))


async def rivals_for(player: Player, rooms: Rooms, db: Database) -> rivals.Trio:
    """Three bots that suit the player's latest races, dailies and other runs against the clock."""
    efforts: list[rivals.Effort] = []
    for result in await ResultList(db, player.id).page(0, RESULTS_CHECKED):
        with suppress(NoSuchRecord):  # It has been pruned.
            if effort := _effort(player.id, result, await RecordStore(db).as_stored(result.record)):
                efforts.insert(0, effort)
        if len(efforts) == rivals.RECENT:
            break
    return await rooms.dealer.rivals_for(efforts)


def _effort(player_id: str, result: Result, record: Record) -> rivals.Effort | None:
    """None if the run is no measure of its player."""
    run = next((run for run in record.runs if run.player == player_id), None)
    if not run or run.inherited or len(run.moves) < rivals.FEWEST_MOVES:
        return None
    if result.struck or result.repeat or record.known or not record.time_limit:
        return None
    # Another person's win may have closed the round while this run was still going.
    hurried = any(each.kind == "person" and each.state == "won" for each in record.standings)
    allowed_ms = record.closed_at - record.started_at if hurried else record.time_limit * 1000
    return rivals.Effort(record.deck, result.variant, result.cards, result.time_ms, allowed_ms)


async def quick_race(
    player: Player, rooms: Rooms, db: Database, create_room: CreateRoom
) -> RoomCodes:
    """Reserve a seat in a room where others are waiting, or else create a room for them to find.

    People can end up waiting in two rooms, as when a countdown is called off. Everybody tries the
    rooms in the same order, so those who ask again come together.
    """
    if player.bot:
        raise people_only()
    listed = await ListingStore(db).listed(db.clock.steady())
    for code in sorted(r.code for r in listed if r.kind == "quick" and r.phase == "lobby"):
        if seated := await _reserve(db, code, player, rooms):
            return seated
    newest = await LobbyStore(db).quick_room()
    while True:
        if newest and (seated := await _reserve(db, newest, player, rooms)):
            return seated
        new = await create_room(new_rooms.quick_race(player, db.clock.now()))
        newest = await LobbyStore(db).replace_quick_room(newest, new.code)
        if newest == new.code:
            return new


async def _reserve(db: Database, code: str, player: Player, rooms: Rooms) -> RoomCodes | None:
    with suppress(NoSuchRoom):
        async with rooms.open(code) as replica:
            await VisitStore(db).add(player.id, code)
            if not (await replica.submit(Reserve(player.id, player.name, player.emoji))).refusal:
                await players.check_still_here(db, code, player.id)
                return RoomCodes(code=code, watch_code=replica.room.watch_code)
    return None


async def offer(db: Database, room: Room, record: Record) -> None:
    """List a round if it is public and worth watching. The room must be as the round left it."""
    played = any(place.kind == "person" and place.cards > 1 for place in record.standings)
    moves = sum(len(run.moves) for run in record.runs)
    if room.settings.public and played and len(record.runs) > 1 and moves <= MOST_MOVES:
        await LobbyStore(db).add_race(record.id, record.closed_at)


@alru_cache(ttl=1)
async def recent_races(db: Database) -> tuple[RecentRace, ...]:
    """Only records' ids are stored, so names, bans and deletions are looked up on reading."""
    races = []
    for record_id in await LobbyStore(db).races(db.clock.now()):
        with suppress(NoSuchRecord):  # It has been pruned.
            if await _may_show(db, record := await RecordStore(db).get(record_id)):
                races.append(_summary(record))
        if len(races) == RACES_LISTED:
            break
    return tuple(races)


async def _may_show(db: Database, record: Record) -> bool:
    ids = [run.player for run in record.runs if run.kind == "person"]
    people = await PlayerStore(db).look_up(ids)
    results = await asyncio.gather(*(HistoryStore(db).result(each, record.id) for each in ids))
    struck = any(result and result.struck for result in results)
    return not struck and all(person.active for person in people.values())


def _summary(record: Record) -> RecentRace:
    return RecentRace(
        record=record.id,
        closed_at=record.closed_at,
        grade=record.grade,
        variant=record.rules.variant,
        standings=record.standings,
        winners=record.winners,
    )
