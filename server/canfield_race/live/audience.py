"""The viewers of one replica, and sending them its broadcasts."""

import asyncio
from collections.abc import Callable, Iterator

from canfield_race.live.viewer import Viewer
from canfield_race.race.broadcast import Broadcast, View
from canfield_race.race.messages import whole_room
from canfield_race.race.room import Room

SPECTATORS_AT_A_TIME = 16
SHORTEST_REST_S = 0.05


class Audience:
    """Viewers who have all been shown the same state of the room."""

    def __init__(self, room: Room, now: Callable[[], int]) -> None:
        self.views: dict[Viewer, View] = {}
        self._shown, self._now = room, now

    def add(self, viewer: Viewer, view: View) -> None:
        self.views[viewer] = view
        viewer.send(whole_room(self._shown, view.player, self._now(), view.insider))

    def show(self, room: Room) -> None:
        for _ in self._send(room):
            pass

    def _send(self, room: Room) -> Iterator[None]:
        """Bring each viewer up to this state, and yield after each."""
        before, self._shown = self._shown, room
        if self.views and before is not room:
            broadcast = Broadcast(before, room, self._now())
            for viewer, view in list(self.views.items()):
                for frame in broadcast.frames(view):
                    viewer.send(frame)
                yield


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

    async def run(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            await self._changed.wait()
            self._changed.clear()
            began = loop.time()
            for served, _ in enumerate(self._send(self._latest), 1):
                if served % SPECTATORS_AT_A_TIME == 0:
                    await asyncio.sleep(0)
            # Resting twice as long as the pass took leaves the racers most of the process.
            await asyncio.sleep(max(SHORTEST_REST_S, 2 * (loop.time() - began)))
