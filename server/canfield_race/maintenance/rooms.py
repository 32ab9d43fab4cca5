"""The rooms, as a command opens them. No server need be running."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from canfield_race.features import rounds
from canfield_race.features.records.rules import record_of
from canfield_race.live.rooms import Rooms
from canfield_race.room.room import Room
from canfield_race.search.dealer import Dealer
from canfield_race.search.pool import Pool
from canfield_race.storage import Database


@contextmanager
def open_rooms(db: Database) -> Iterator[Rooms]:
    async def record_overdue_round(room: Room) -> None:
        await rounds.record_round(db, room, record_of(room))

    # A replica deals only while it has seated sockets, so this pool never starts a process.
    with closing(Pool(workers=1, queue=0, niceness=0)) as pool:
        yield Rooms(db, Dealer(pool), record_overdue_round)
