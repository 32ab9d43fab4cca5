"""Keeping those with a seat up to date. They are told of each change at once."""

from collections.abc import Callable

from canfield_race.live.viewer import Viewer
from canfield_race.race import messages
from canfield_race.race.room import Room
from canfield_race.race.seating import REMOVED, TAKEN_OVER
from canfield_race.race.visibility import Visibility, visibility
from canfield_race.wire.errors import Close, Refusal


class Seated:
    def __init__(self, now: Callable[[], int]) -> None:
        self.viewers: dict[Viewer, Visibility] = {}
        self._onlookers: list[Viewer] = []
        """Those of them who see all boards."""
        self._shown: Room | None = None
        self._now = now

    def add(self, viewer: Viewer, room: Room) -> None:
        self.show(room)
        if player := _still_seated(viewer, room):
            self.viewers[viewer] = visibility(room, player)
            viewer.send(messages.whole_room(room, player, self._now()))
            self._find_onlookers()

    def remove(self, viewer: Viewer) -> None:
        self.viewers.pop(viewer, None)
        self._find_onlookers()

    def show(self, room: Room) -> None:
        before, self._shown = self._shown, room
        if before is None or before is room:
            return
        same_phase = messages.same_phase(before, room)
        encoded: dict[tuple[Visibility, Visibility], list[str]] = {}
        for viewer, saw in self.viewers.items():
            if (player := _still_seated(viewer, room)) is None:
                continue
            sees = self.viewers[viewer] = visibility(room, player)
            if not same_phase:
                viewer.send(messages.whole_room(room, player, self._now()))
                continue
            if (saw, sees) not in encoded:
                encoded[saw, sees] = list(messages.changes(before, saw, room, sees))
            for frame in encoded[saw, sees]:
                viewer.send(frame)
        self._find_onlookers()

    def show_moves(self, room: Room) -> None:
        """For routine moves, which change nobody's seat or sight, nor the phase."""
        before, self._shown = self._shown, room
        if before is None or before.round is None or room.round is None:
            return
        if self._onlookers and (boards := messages.new_boards(before.round, room.round)):
            for viewer in self._onlookers:
                viewer.send(boards)
        if standings := messages.new_standings(before.round, room.round):
            for viewer in self.viewers:
                viewer.send(standings)

    def _find_onlookers(self) -> None:
        self._onlookers = [viewer for viewer, sees in self.viewers.items() if sees.all_boards]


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
        viewer.dismiss(Close.TAKEN_OVER, Refusal(*TAKEN_OVER))
    else:
        viewer.dismiss(Close.TRY_AGAIN, Refusal("seat_lapsed", "The connection was lost."))
    return None
