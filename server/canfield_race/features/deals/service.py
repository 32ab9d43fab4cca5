"""Attempts at a shared deal, which is a daily, a challenge or a group's deal.

Each attempt has a room with one round. Only a player's first meeting with a deal is ranked. While
the deal is secret they get no other attempt, and once it has opened they may play it again.

A deal is its deck, whichever round or link led to it. A player knows one that they were dealt,
began to practise, or made a challenge of.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from typing import NamedTuple, TypeVar

from canfield_race.engine.deals import Deck
from canfield_race.features.deals.pacers import MOST_PACERS, Finisher
from canfield_race.features.deals.store import AttemptStore, KnownDealStore, StoredAttempt
from canfield_race.features.players.store import PlayerStore
from canfield_race.features.players.visit_store import VisitStore
from canfield_race.features.profiles.rules import as_repeat
from canfield_race.features.profiles.store import HistoryStore, ResultList
from canfield_race.features.records.rules import together
from canfield_race.features.records.store import NoSuchRecord, RecordStore
from canfield_race.live.rooms import Rooms
from canfield_race.live.store import NoSuchRoom
from canfield_race.room.room import Room
from canfield_race.storage import Database
from canfield_race.wire.errors import Refusal
from canfield_race.wire.fields import Phase
from canfield_race.wire.lobby import RoomCodes
from canfield_race.wire.players import Player
from canfield_race.wire.records import Record

LATEST_ROOMS = 5
"""How many of a player's rooms are searched for a run that they have walked away from."""

CreateRoom = Callable[[Room], Awaitable[RoomCodes]]
"""Creates a room, or refuses because the caller has reached a limit."""

T = TypeVar("T")


class SharedDeal(NamedTuple):
    id: str
    """A daily's date, or the id of a challenge or a group's deal."""
    deck: Deck
    opens_at: int
    """The deal is secret until then."""
    room_for: Callable[[Player], Room]
    """Gives the first state of the room for a new attempt."""


async def attempt(
    db: Database, rooms: Rooms, deal: SharedDeal, player: Player, create_room: CreateRoom
) -> RoomCodes:
    """The room of the player's attempt. A room that has expired unplayed is replaced."""
    secret = db.clock.now() < deal.opens_at
    last, phase = await latest_room(db, rooms, deal.id, player.id)
    if last and phase and (secret or phase != "results"):
        return last
    if not secret:
        await _note_open_runs(db, rooms, player.id)
    elif await KnownDealStore(db).first_met(player.id, deal.deck):
        raise Refusal("one_round", "You have played today's deal.", case="daily")
    codes = await create_room(deal.room_for(player))
    return await AttemptStore(db).replace_room(deal.id, player.id, last, codes)


async def latest_room(
    db: Database, rooms: Rooms, deal_id: str, player_id: str
) -> tuple[RoomCodes | None, Phase | None]:
    """The room of the player's latest attempt, and its phase. An overdue round is recorded."""
    [codes] = await AttemptStore(db).rooms(deal_id, [player_id])
    return codes, await phase_of(db, rooms, codes) if codes else None


async def phase_of(db: Database, rooms: Rooms, codes: RoomCodes) -> Phase | None:
    """The room's phase, or None if there is no such room. ``results`` means it is recorded."""
    if await RecordStore(db).filed(codes.code, 1):  # This is much cheaper than opening the room.
        return "results"
    try:
        return (await rooms.look(codes.code)).phase
    except NoSuchRoom:
        return None


async def as_one_race(db: Database, finishers: Iterable[Finisher], viewer: str) -> Record:
    """The best runs and the viewer's own, in one record. It is refused while they are secret."""
    chosen = sorted(finishers, key=lambda each: (each.player != viewer, each))[:MOST_PACERS]
    records = []
    for finisher in sorted(chosen):
        with suppress(NoSuchRecord):  # A retention may have removed it.
            records.append(await RecordStore(db).get(finisher.record))
    if not records:
        raise NoSuchRecord
    return together(records)


async def relist(db: Database, deal_id: str, player_id: str) -> None:
    """List the player's ranked attempt, unless it is struck or they are banned."""
    attempts = AttemptStore(db)

    async def counted() -> StoredAttempt | None:
        attempt = (await attempts.get(deal_id, [player_id])).get(player_id)
        if attempt is None or (await PlayerStore(db).person(player_id)).banned:
            return None
        result = await HistoryStore(db).result(player_id, attempt.record)
        return None if result and result.struck else attempt

    await copy_latest(counted, lambda attempt: attempts.set_listed(deal_id, player_id, attempt))


async def count_as_repeat(db: Database, player_id: str, record_id: str) -> None:
    """The result stays in the player's list, and no longer adds to their totals."""
    if result := await HistoryStore(db).result(player_id, record_id):
        await ResultList(db, player_id).amend(as_repeat(result))


async def copy_latest(
    read: Callable[[], Awaitable[T]], write: Callable[[T], Awaitable[None]]
) -> None:
    """Copy a fact about a player to a list of many players.

    The two are in different hash slots, so no script can read one and write the other. Instead,
    the fact is read again after each write. If a ban, a strike or another result came in between,
    the write is repeated, so the last write is always right.
    """
    value = await read()
    while True:
        await write(value)
        written, value = value, await read()
        if value == written:
            return


async def knows(db: Database, player_id: str, deck: Deck) -> bool:
    await _note_history(db, player_id)
    return await KnownDealStore(db).first_met(player_id, deck) is not None


async def meet(db: Database, player_id: str, record: Record) -> bool:
    """Note that the player knows this round's deal, and say whether they did before the round.

    The answer is the same each time that this is called.
    """
    known = KnownDealStore(db)
    await _note_history(db, player_id)  # Here it keeps no page waiting, as it would in ``knows``.
    await known.note(player_id, record.deck, record.id)
    return record.known and await known.first_met(player_id, record.deck) != record.id


async def _note_open_runs(db: Database, rooms: Rooms, player_id: str) -> None:
    """Note the deals that the player has just walked away from, which are not yet recorded."""
    for code in await VisitStore(db).rooms(player_id, LATEST_ROOMS):
        with suppress(NoSuchRoom):
            round = (await rooms.look(code)).open_round
            if round and round.dealt and player_id in round.runs:
                await KnownDealStore(db).note(player_id, round.deal.deck, round.deal.id)


async def _note_history(db: Database, player_id: str) -> None:
    """A player's known deals expire once they stop playing, and are then noted again."""
    known, history = KnownDealStore(db), HistoryStore(db)
    if await known.is_complete(player_id):
        return

    async def note(record_id: str) -> None:
        if deck := await RecordStore(db).deck(record_id):
            await known.note(player_id, deck, record_id)

    async for batch in RecordStore(db).in_batches(await history.record_ids(player_id)):
        await asyncio.gather(*map(note, batch))
    await known.mark_complete(player_id)
