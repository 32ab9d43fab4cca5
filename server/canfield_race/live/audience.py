"""The viewers of one replica, and sending them its broadcasts."""

import asyncio
from collections.abc import Callable, Iterable
from itertools import islice

from canfield_race.live.viewer import Viewer
from canfield_race.room.broadcast import Broadcast, View, same_phase
from canfield_race.room.room import Room
from canfield_race.room.views import whole_room
from canfield_race.room.visibility import HeldBoards, Visibility

SPECTATORS_AT_A_TIME = 16
SHORTEST_REST_S = 0.05
CROWD = 32
"""A room with more seats than this is crowded."""
CROWD_REST_S = 0.2
"""A crowded room gathers its changes for this long, and sends them together."""


class Audience:
    """Viewers who have all been shown the same state of the room."""

    def __init__(self, room: Room, now: Callable[[], int]) -> None:
        self.views: dict[Viewer, View] = {}
        self._seen: dict[Viewer, Visibility] = {}
        self._shown = self._latest = room
        self._now = now
        self._held = HeldBoards()
        self._resting: asyncio.TimerHandle | None = None

    def add(self, viewer: Viewer, view: View) -> None:
        self._before_adding()
        self.views[viewer] = view
        sees = self._seen[viewer] = view.of(self._shown)
        viewer.send(whole_room(self._shown, view.player, sees, self._held, self._now()))
        self._rest()

    def remove(self, viewer: Viewer) -> None:
        if self.views.pop(viewer, None):
            del self._seen[viewer]

    def show(self, room: Room) -> None:
        self._latest = room
        if not (self._resting and self._crowded and same_phase(self._shown, room)):
            self._catch_up()

    @property
    def _crowded(self) -> bool:
        return len(self._latest.seats) > CROWD

    @property
    def _rest_s(self) -> float:
        return CROWD_REST_S if self._crowded else SHORTEST_REST_S

    def _catch_up(self) -> None:
        if self._latest is not self._shown or self._held.unfinished:
            self._send(self._advance(), self.views)
            self._rest()

    def _before_adding(self) -> None:
        """A racer's first message must have their seat, and every move that is stored."""
        if self._latest is not self._shown:
            self._catch_up()

    def _advance(self) -> Broadcast:
        before, self._shown = self._shown, self._latest
        self._held.step()
        return Broadcast(before, self._shown, self._held, self._now)

    def _rest(self) -> None:
        """Set a timer to send a crowd's gathered changes, or more of a half-replayed board."""
        if not self._resting and (self._held.unfinished or self._crowded):
            self._resting = asyncio.get_running_loop().call_later(self._rest_s, self._wake)

    def _wake(self) -> None:
        self._resting = None
        self._catch_up()

    def _send(self, broadcast: Broadcast, viewers: Iterable[Viewer]) -> None:
        for viewer in viewers:
            saw = self._seen[viewer]
            if saw.all_boards or not broadcast.moves_only:
                self._seen[viewer], frames = broadcast.update(self.views[viewer], saw)
                for frame in frames:
                    viewer.send(frame)


class Spectators(Audience):
    """An audience that a task of its own serves a few at a time, so that it delays no racer.

    The changes that come during one pass are sent together on the next.
    """

    def __init__(self, room: Room, now: Callable[[], int]) -> None:
        super().__init__(room, now)
        self._changed = asyncio.Event()

    def show(self, room: Room) -> None:
        self._latest = room
        if self.views:
            self._changed.set()
        else:
            self._shown = room
            self._held.step()

    def _before_adding(self) -> None:
        """A new spectator is first shown the state that the others have, so nothing is sent."""

    def _rest(self) -> None:
        if self._held.unfinished:
            self._changed.set()

    async def run(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            await self._changed.wait()
            self._changed.clear()
            began = loop.time()
            broadcast, waiting = self._advance(), iter(list(self.views))
            while few := list(islice(waiting, SPECTATORS_AT_A_TIME)):
                self._send(broadcast, (viewer for viewer in few if viewer in self.views))
                await asyncio.sleep(0)
            self._rest()
            # Resting twice as long as the pass took leaves the racers most of the process.
            await asyncio.sleep(max(self._rest_s, 2 * (loop.time() - began)))
