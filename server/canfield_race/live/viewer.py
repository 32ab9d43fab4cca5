"""One socket, as a room sees it."""

from abc import ABC, abstractmethod

from canfield_race.room.room import SocketId
from canfield_race.wire.errors import Close, Refusal
from canfield_race.wire.from_server import Done, Refused


class Viewer(ABC):
    """No method waits or raises, so a slow or broken client can't hold up its room."""

    __slots__ = ("__weakref__", "cut_off", "seat")

    def __init__(self) -> None:
        self.seat: tuple[str, SocketId] | None = None
        self.cut_off = False
        """The server has ended the connection, and expects the client to make another."""

    @abstractmethod
    def send(self, frame: str) -> None: ...

    @abstractmethod
    def close(self, code: Close, reason: str) -> None: ...

    def refuse(self, refusal: Refusal, command_id: str | None = None) -> None:
        refused = Refused(**dict(refusal.problem), id=command_id)
        self.send(refused.model_dump_json())

    def answer(self, command_id: str | None, refusal: Refusal | None) -> None:
        """Tells the client how its command ended. Success is reported only if it has an id."""
        if refusal:
            self.refuse(refusal, command_id)
        elif command_id:
            self.send(Done(id=command_id).model_dump_json())

    def dismiss(self, code: Close, why: Refusal) -> None:
        self.cut_off = code is Close.TRY_AGAIN
        self.refuse(why)
        self.close(code, why.message)
