"""Keeping a room's spectators up to date."""

import asyncio
from collections.abc import Callable
from itertools import islice

from canfield_race.live.viewer import Viewer
from canfield_race.race import messages
from canfield_race.race.room import Room
from canfield_race.race.visibility import visibility

FAN_OUT_STEP = 16
"""Spectators served before the event loop gets a turn."""
SHORTEST_PAUSE_S = 0.05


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
                        viewer.send(frame)
                await asyncio.sleep(0)
            # Resting twice as long as the pass took leaves the racers most of the process.
            await asyncio.sleep(max(SHORTEST_PAUSE_S, 2 * (loop.time() - began)))

    def _catch_up(self) -> list[str]:
        before, room = self._shown, self._latest
        self._shown = room
        if not messages.same_phase(before, room):
            return [messages.whole_room(room, None, self._now(), self._insiders)]
        saw, sees = (visibility(each, None, self._insiders) for each in (before, room))
        return list(messages.changes(before, saw, room, sees))
