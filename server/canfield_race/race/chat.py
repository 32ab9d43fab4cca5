"""A room's chat. These classes are stored, so a new field needs a default."""

from msgspec import Struct

CHAT_HISTORY = 50


class Line(Struct, frozen=True):
    id: int
    player: str
    name: str
    text: str
    reaction: bool
    spectator: bool
    at: int


class Remark(Struct, frozen=True):
    line: Line
    sideline_of: int | None
    """The round whose racers must not read it yet, because its author was only watching."""


def recent_chat(remarks: tuple[Remark, ...]) -> tuple[Remark, ...]:
    """Lines from the sidelines have a history of their own, since racers can't read them."""
    open_to_all = [remark for remark in remarks if remark.sideline_of is None]
    sidelines = [remark for remark in remarks if remark.sideline_of is not None]
    kept = open_to_all[-CHAT_HISTORY:] + sidelines[-CHAT_HISTORY:]
    return tuple(sorted(kept, key=lambda remark: remark.line.id))
