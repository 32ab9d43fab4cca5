"""Files of games: JSON Lines, or any run of JSON objects or lists of them."""

import json
import re
from collections.abc import Iterator
from dataclasses import asdict
from typing import IO, Any, TypeVar

import click
from pydantic import BaseModel, JsonValue, ValidationError, model_validator

from canfield_race.engine.game import RACE_RULES
from canfield_race.engine.variants import VARIANTS, VariantName, parse_variant
from canfield_race.wire.errors import explain
from canfield_race.wire.fields import TypedDeck, TypedRules

GAMES_FILE = click.File(encoding="utf-8-sig")

variant_option = click.option(
    "--variant",
    metavar="NAME",
    type=parse_variant,
    help=f"One of {', '.join(VARIANTS)}. A game whose rules name one keeps its own.",
)

_NOT_SPACE = re.compile(r"\S")

M = TypeVar("M", bound=BaseModel)


class BadFile(click.ClickException):
    exit_code = 2


class DealLine(BaseModel):
    id: JsonValue = None
    deck: TypedDeck
    rules: TypedRules = RACE_RULES

    @model_validator(mode="before")
    @classmethod
    def _no_rule_is_overlooked(cls, item: dict[str, Any]) -> dict[str, Any]:
        """A rule that was ignored would give a wrong result with no warning."""
        rules = item["rules"] if isinstance(item.get("rules"), dict) else {}
        if unknown := sorted(rules.keys() - asdict(RACE_RULES)):
            raise ValueError(f"{unknown[0]!r} is not a rule; there are variant, undo and restart")
        if "variant" in item and item["variant"] != rules.get("variant", "standard"):
            raise ValueError('the variant belongs in the rules: "rules": {"variant": …}')
        return item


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


def parse(model: type[M], line: int, item: dict[str, Any], variant: VariantName | None = None) -> M:
    """A game without an id is named by its line, and one without a variant gets this one."""
    if variant and isinstance(rules := item.get("rules", {}), dict):
        item = item | {"rules": {"variant": variant} | rules}
    try:
        return model.model_validate({"id": line} | item)
    except ValidationError as error:
        raise BadFile(f"Line {line}: {explain(error.errors())}") from None
