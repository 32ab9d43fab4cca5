"""Keeping a room's viewers up to date."""

import asyncio
from collections.abc import Callable, Iterable
from itertools import islice

from canfield_race.live.viewer import Viewer
from canfield_race.race import messages
from canfield_race.race.room import Room
from canfield_race.race.seating import REMOVED
from canfield_race.race.sight import Sight, sight
from canfield_race.wire.errors import Close, Refusal
from canfield_race.wire.from_server import ServerMessage

FAN_OUT_STEP = 16
"""Spectators served before the event loop gets a turn."""
SHORTEST_PAUSE_S = 0.05


class Seated:
    """Those with a seat, who are told of each change at once."""

    def __init__(self, room: Room, now: Callable[[], int]) -> None:
        self.viewers: dict[Viewer, Sight] = {}
        self._shown, self._now = room, now

    def add(self, viewer: Viewer, room: Room) -> None:
        self.show(room)
        if player := _still_seated(viewer, room):
            self.viewers[viewer] = sight(room, player)
            viewer.send(messages.whole_room(room, player, self._now()))

    def show(self, room: Room) -> None:
        before, self._shown = self._shown, room
        if before is room:
            return
        same_phase = messages.same_phase(before, room)
        encoded: dict[tuple[Sight, Sight], list[str]] = {}
        for viewer, saw in self.viewers.items():
            if (player := _still_seated(viewer, room)) is None:
                continue
            sees = self.viewers[viewer] = sight(room, player)
            if not same_phase:
                viewer.send(messages.whole_room(room, player, self._now()))
                continue
            if (saw, sees) not in encoded:
                encoded[saw, sees] = _encode(messages.changes(before, saw, room, sees))
            for frame in encoded[saw, sees]:
                viewer.send_encoded(frame)

    def show_moves(self, room: Room) -> None:
        """For routine moves, which change nobody's seat or sight, nor the phase."""
        before, self._shown = self._shown, room
        if before.round is None or room.round is None:
            return
        for sees in set(self.viewers.values()):
            for frame in _encode(messages.progress(before.round, sees, room.round, sees)):
                for viewer, theirs in self.viewers.items():
                    if theirs == sees:
                        viewer.send_encoded(frame)


def _encode(told: Iterable[ServerMessage]) -> list[str]:
    return [message.model_dump_json() for message in told]


def _still_seated(viewer: Viewer, room: Room) -> str | None:
    """The viewer's player, if this socket holds their seat. If not, it is dismissed."""
    assert viewer.seat
    player, socket = viewer.seat
    seat = room.seats.get(player)
    if seat and seat.socket == socket:
        return player
    if seat is None:
        viewer.dismiss(Close.TURNED_AWAY, Refusal(*REMOVED))
    # A stalled process can seat a connection that the client gave up on. That is no takeover.
    elif seat.socket and not (socket.tab and socket.tab == seat.socket.tab):
        why = Refusal("taken_over", "You have opened this room somewhere else.")
        viewer.dismiss(Close.TAKEN_OVER, why)
    else:
        viewer.dismiss(Close.TRY_AGAIN, Refusal("seat_lapsed", "The connection was lost."))
    return None


class Spectators:
    """Served by a task of their own, a few at a time, so that a crowd never delays a racer.

    Changes that come while it works are sent together on its next pass.
    """

    def __init__(self, room: Room, now: Callable[[], int], insiders: bool) -> None:
        self.viewers: set[Viewer] = set()
        self._insiders = insiders
        self._latest, self._shown, self._now = room, room, now
        self._changed = asyncio.Event()

    def add(self, viewer: Viewer) -> None:
        if not self.viewers:
            self._shown = self._latest
        self.viewers.add(viewer)
        viewer.send(messages.whole_room(self._shown, None, self._now(), self._insiders))

    def show(self, room: Room) -> None:
        self._latest = room
        if self.viewers:
            self._changed.set()

    async def run(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            await self._changed.wait()
            self._changed.clear()
            began = loop.time()
            frames = self._catch_up()
            waiting = iter(list(self.viewers) if frames else ())
            while few := list(islice(waiting, FAN_OUT_STEP)):
                for viewer in few:
                    for frame in frames:
                        viewer.send_encoded(frame)
                await asyncio.sleep(0)
            # Resting twice as long as the pass took leaves the racers most of the process.
            await asyncio.sleep(max(SHORTEST_PAUSE_S, 2 * (loop.time() - began)))

    def _catch_up(self) -> list[str]:
        before, room = self._shown, self._latest
        self._shown = room
        if not messages.same_phase(before, room):
            return [messages.whole_room(room, None, self._now(), self._insiders).model_dump_json()]
        saw, sees = (sight(each, None, self._insiders) for each in (before, room))
        return _encode(messages.changes(before, saw, room, sees))
