"""How far an attempt at a daily or a challenge has got. Each has a room with one round."""
# JOINED: Which deals a player knows. A deal is its deck, whichever round or link led to it. They know one that they were dealt, began to practise or made a challenge of. The list expires once they stop playing, and is then made again from their history.

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from canfield_race.engine.deals import Deck
from canfield_race.features.challenges.store import ChallengeStore
from canfield_race.features.players.store import VisitStore
from canfield_race.features.profiles.store import HistoryStore
from canfield_race.features.records.store import RecordStore
from canfield_race.live.rooms import Rooms
from canfield_race.live.store import NoSuchRoom
from canfield_race.room.room import Room
from canfield_race.storage.database import Database
from canfield_race.wire.fields import Phase
from canfield_race.wire.http import RoomCodes
from canfield_race.wire.records import Record

CreateRoom = Callable[[Room], Awaitable[RoomCodes]]
"""Creates a room, or refuses because the caller has reached a limit."""


async def phase_of(db: Database, rooms: Rooms, codes: RoomCodes | None) -> Phase | None:
    """The room's phase, or None if there is no such room. ``results`` means it is recorded."""
    if codes is None:
        return None
    if await RecordStore(db).filed(codes.code, 1):  # This is much cheaper than opening the room.
        return "results"
    try:
        return (await rooms.look(codes.code)).phase
    except NoSuchRoom:
        return None


LATEST_ROOMS = 5


async def knows(db: Database, player_id: str, deck: Deck) -> bool:
    await _complete(db, player_id)
    return await HistoryStore(db).first_met(player_id, deck) is not None


async def meet(db: Database, player_id: str, record: Record) -> bool:
    """Note that the player knows this round's deal, and say whether they did before the round.

    The answer is the same each time that this is called.
    """
    if record.known:
        await _complete(db, player_id)
    await HistoryStore(db).note_deal(player_id, record.deck, record.id)
    return record.known and await HistoryStore(db).first_met(player_id, record.deck) != record.id


async def note_open_runs(db: Database, rooms: Rooms, player_id: str) -> None:
    """Note the deals that the player has just walked away from, which are not yet recorded."""
    for code in await VisitStore(db).rooms(player_id, LATEST_ROOMS):
        with suppress(NoSuchRoom):
            round = (await rooms.look(code)).open_round
            if round and round.dealt and player_id in round.runs:
                await HistoryStore(db).note_deal(player_id, round.deal.deck, round.deal.id)


async def _complete(db: Database, player_id: str) -> None:
    if await HistoryStore(db).deals_are_complete(player_id):
        return

    async def note(record_id: str) -> None:
        if deck := await RecordStore(db).deck(record_id):
            await HistoryStore(db).note_deal(player_id, deck, record_id)

    async for batch in RecordStore(db).in_batches(await _records_of(db, player_id)):
        await asyncio.gather(*map(note, batch))
    await HistoryStore(db).mark_deals_complete(player_id)


async def _records_of(db: Database, player_id: str) -> list[str]:
    ids = [*await HistoryStore(db).mentions(player_id), *await HistoryStore(db).practice(player_id)]
    async for results in HistoryStore(db).results(player_id):
        ids += [result.record for result in results]
    for challenge_id in await ChallengeStore(db).latest(player_id):
        if run := await ChallengeStore(db).get(challenge_id):
            ids.append(run.record)
    return ids
