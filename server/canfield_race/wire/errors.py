"""Refusals, the codes with which sockets are closed, and plain words for invalid input."""

from collections.abc import Sequence
from enum import IntEnum
from fnmatch import fnmatchcase

from pydantic import Field
from pydantic_core import ErrorDetails

from canfield_race.engine.errors import Invalid, Param
from canfield_race.wire.fields import Model


class Problem(Model):
    code: str
    params: dict[str, Param] = Field(default_factory=dict)
    """The values in the message. If the code has several messages, ``case`` says which this is."""
    message: str


class Refusal(Exception):
    """A request that is turned down, with a code for programs and a message for people."""

    def __init__(self, code: str, message: str, /, **params: Param) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message
        self.params = params

    def __str__(self) -> str:
        return self.message

    @property
    def problem(self) -> Problem:
        return Problem(code=self.code, params=self.params, message=self.message)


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


# What is wrong with a field, by the type of Pydantic's error. The first pattern to match is used,
# and the braces are filled in from the error's context.
_CAUSES = {
    "missing*": "is missing",
    "extra_forbidden": "is not expected here",
    "json_*": "is not valid JSON",
    "recursion_loop": "is nested too deeply",
    "union_tag_not_found": "needs a {discriminator}",
    "union_tag_invalid": "needs a {discriminator} that is one of {expected_tags}",
    "literal_error": "must be {expected}",
    "enum": "must be {expected}",
    "greater_than": "must be more than {gt}",
    "greater_than_equal": "must be at least {ge}",
    "less_than": "must be less than {lt}",
    "less_than_equal": "must be at most {le}",
    "multiple_of": "must be a multiple of {multiple_of}",
    "string_too_short": "must have {min_length} or more characters",
    "string_too_long": "can have at most {max_length} characters",
    "too_short": "must have {min_length} or more items",
    "too_long": "can have at most {max_length} items",
    "string_unicode": "has a broken character in it",
    "string_pattern_mismatch": "is not in the right form",
    "string_*": "must be text",
    "bool_*": "must be true or false",
    "int_parsing_size": "is too large a number",
    "int_*": "must be a whole number",
    "float_*": "must be a number",
    "finite_number": "must be a finite number",
    "datetime_*": "must be a date and time such as 2026-12-31T19:30",
    "timezone_naive": "must be a date and time with no offset",
    "date_*": "must be a date such as 2026-12-31",
    "url_*": "must be an address such as https://cards.example.org",
    "path_*": "must be a path",
    "none_required": "must be null",
    "list_type": "must be a list",
    "tuple_type": "must be a list",
    "*set_type": "must be a list",
    "dict_type": "must be a JSON object",
    "model_*type": "must be a JSON object",
    "dataclass_type": "must be a JSON object",
    "*": "has a value that is not allowed",
}


def explain(errors: Sequence[ErrorDetails]) -> str:
    """The first of Pydantic's errors, as a plain sentence that names the field and the cause."""
    error = errors[0]
    kind, context = error["type"], error.get("ctx", {})
    if kind == "value_error":  # One of our own validators has put it into words.
        sentence = str(context["error"])
    else:
        cause = next(cause for pattern, cause in _CAUSES.items() if fnmatchcase(kind, pattern))
        # FastAPI places a JSON error at an offset into the text, which is not a field.
        place = () if kind == "json_invalid" else error["loc"]
        sentence = _subject(place) + " " + cause.format_map(context).replace("'", '"')
    return f"{sentence[0].upper()}{sentence[1:]}."


def refuse_invalid(code: str, errors: Sequence[ErrorDetails]) -> Refusal:
    """The first of Pydantic's errors as a refusal. Its ``case`` is ours, or Pydantic's type."""
    error = errors[0]
    context = error.get("ctx", {})
    if isinstance(own := context.get("error"), Invalid):
        params = own.params
    else:
        numbers = {name: value for name, value in context.items() if isinstance(value, int)}
        params = {"case": error["type"], **numbers}
    fields = [part for part in error["loc"] if isinstance(part, str) and part != "body"]
    return Refusal(code, explain(errors), **params, field=fields[-1] if fields else "")


def _subject(place: Sequence[int | str]) -> str:
    """The innermost field, or an item of it. FastAPI calls a request's whole content its body."""
    match place:
        case []:
            return "that"
        case ["body"]:
            return "the request's body"
        case [*outer, int(index)]:
            return f"item {index + 1} of {_subject(outer)}"
        case _:
            return f'"{place[-1]}"'
