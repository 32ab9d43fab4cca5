"""The viewers of one replica, and sending them its broadcasts."""

import asyncio
from collections.abc import Callable, Iterable
from itertools import islice

from canfield_race.live.viewer import Viewer
from canfield_race.race.broadcast import Broadcast, View
from canfield_race.race.holding import HeldBoards
from canfield_race.race.messages import whole_room
from canfield_race.race.room import Room
from canfield_race.race.visibility import Visibility

SPECTATORS_AT_A_TIME = 16
SHORTEST_REST_S = 0.05


class Audience:
    """Viewers who have all been shown the same state of the room."""

    def __init__(self, room: Room, now: Callable[[], int]) -> None:
        self.views: dict[Viewer, View] = {}
        self._seen: dict[Viewer, Visibility] = {}
        self._shown, self._now = room, now
        self._held = HeldBoards()
        self._resuming: asyncio.TimerHandle | None = None

    def add(self, viewer: Viewer, view: View) -> None:
        self.views[viewer] = view
        sees = self._seen[viewer] = view.of(self._shown)
        viewer.send(whole_room(self._shown, view.player, sees, self._held, self._now()))
        self._resume_later()

    def remove(self, viewer: Viewer) -> None:
        if self.views.pop(viewer, None):
            del self._seen[viewer]

    def show(self, room: Room) -> None:
        if room is not self._shown or self._held.unfinished:
            self._send(self._advance_to(room), self.views)
            self._resume_later()

    def _advance_to(self, room: Room) -> Broadcast:
        before, self._shown = self._shown, room
        self._held.step()
        return Broadcast(before, room, self._held, self._now())

    def _resume_later(self) -> None:
        """Long runs are replayed in steps, and a quiet room must not leave them half shown."""
        if self._held.unfinished and not self._resuming:
            self._resuming = asyncio.get_running_loop().call_later(SHORTEST_REST_S, self._resume)

    def _resume(self) -> None:
        self._resuming = None
        self.show(self._shown)

    def _send(self, broadcast: Broadcast, viewers: Iterable[Viewer]) -> None:
        for viewer in viewers:
            saw = self._seen[viewer]
            if saw.all_boards or not broadcast.moves_only:
                self._seen[viewer], frames = broadcast.update(self.views[viewer], saw)
                for frame in frames:
                    viewer.send(frame)


class Spectators(Audience):
    """They are served a few at a time by a task of their own, so that a crowd delays no racer.

    The changes that come during one pass are sent together on the next.
    """

    def __init__(self, room: Room, now: Callable[[], int]) -> None:
        super().__init__(room, now)
        self._latest, self._changed = room, asyncio.Event()

    def show(self, room: Room) -> None:
        self._latest = room
        if self.views:
            self._changed.set()
        else:
            self._shown = room
            self._held.step()

    def _resume_later(self) -> None:
        if self._held.unfinished:
            self._changed.set()

    async def run(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            await self._changed.wait()
            self._changed.clear()
            began = loop.time()
            broadcast, waiting = self._advance_to(self._latest), iter(list(self.views))
            while few := list(islice(waiting, SPECTATORS_AT_A_TIME)):
                self._send(broadcast, (viewer for viewer in few if viewer in self.views))
                await asyncio.sleep(0)
            self._resume_later()
            # Resting twice as long as the pass took leaves the racers most of the process.
            await asyncio.sleep(max(SHORTEST_REST_S, 2 * (loop.time() - began)))
