"""How the server says no."""

from collections.abc import Sequence
from enum import IntEnum

from pydantic_core import ErrorDetails

from canfield_race.wire.fields import Model


class Problem(Model):
    code: str
    message: str


class Refusal(Exception):
    """A request that is turned down, with a code for programs and a message for people."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class Close(IntEnum):
    """Why a socket was closed. After a code from 4000 up, a client must not reconnect."""

    MISBEHAVED = 1008
    TRY_AGAIN = 1013
    TAKEN_OVER = 4001
    LEFT = 4002
    UNKNOWN_PLAYER = 4401
    TURNED_AWAY = 4403
    NO_SUCH_ROOM = 4404


FINAL_CLOSE_CODES = range(4000, 5000)


def explain(errors: Sequence[ErrorDetails]) -> str:
    """Pydantic's first complaint, as one sentence that names the field."""
    error = errors[0]
    if error["type"] == "value_error":
        complaint = error["msg"].removeprefix("Value error, ")
        return f"{complaint[0].upper()}{complaint[1:]}."
    if error["type"] == "json_invalid":
        return "That is not valid JSON."
    field = next((part for part in reversed(error["loc"]) if isinstance(part, str)), None)
    return f"{field}: {error['msg']}." if field else f"{error['msg']}."
