"""Files of games: JSON Lines, or any run of JSON objects or lists of them."""

import json
import re
from collections.abc import Iterator
from typing import IO, Any, TypeVar

import click
from pydantic import BaseModel, JsonValue, ValidationError

from canfield_race.wire.errors import explain
from canfield_race.wire.fields import TypedDeck

GAMES_FILE = click.File(encoding="utf-8-sig")

_NOT_SPACE = re.compile(r"\S")

M = TypeVar("M", bound=BaseModel)


class BadFile(click.ClickException):
    exit_code = 2


class DealLine(BaseModel):
    id: JsonValue = None
    deck: TypedDeck


def read_objects(file: IO[str]) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each object, with the line on which it starts."""
    try:
        text = file.read()
    except UnicodeDecodeError:
        raise BadFile("The file is not UTF-8 text. Save it as UTF-8.") from None
    if not text.strip():
        raise BadFile("The file has no games in it.")
    line, counted, end = 1, 0, 0
    while start := _NOT_SPACE.search(text, end):
        line, counted = line + text.count("\n", counted, start.start()), start.start()
        try:
            value, end = json.JSONDecoder().raw_decode(text, start.start())
        except (ValueError, RecursionError) as error:
            raise BadFile(f"Line {line}: not valid JSON: {error}.") from None
        for item in value if isinstance(value, list) else [value]:
            if not isinstance(item, dict):
                raise BadFile(f'Line {line}: expected an object such as {{"id": 1, "deck": […]}}.')
            yield line, item


def parse(model: type[M], line: int, item: dict[str, Any]) -> M:
    """A game without an id is named by its line."""
    try:
        return model.model_validate({"id": line} | item)
    except ValidationError as error:
        raise BadFile(f"Line {line}: {explain(error.errors())}") from None
