"""The base model, and the field types that clean and check what people send."""

from collections.abc import Callable
from typing import Annotated, Literal, TypeAlias

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
)

from canfield_race.engine.deals import Deck, clean_seed, parse_deck
from canfield_race.engine.errors import Invalid
from canfield_race.engine.game import Rules
from canfield_race.engine.variants import VariantName, parse_variant
from canfield_race.wire import limits
from canfield_race.wire.masking import without_secrets
from canfield_race.wire.text import is_emoji, length, visible


class Model(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        str_max_length=limits.BODY_BYTES,  # With a length limit, Pydantic refuses broken Unicode.
        hide_input_in_errors=True,  # Errors are logged, and their input may hold a secret seed.
        use_attribute_docstrings=True,
        json_schema_serialization_defaults_required=True,
    )


_WORTH_CLEANING = 4096
"""Text with more code points is refused uncleaned, since cleaning it would hold up every room."""

_SPARE_CODE_POINTS = 300
"""Any number of code points can make up one character, so a text's size has a limit of its own."""


def _text(noun: str, limit: int, clean: Callable[[str], str]) -> AfterValidator:
    most_code_points = limit + _SPARE_CODE_POINTS

    def check(text: str) -> str:
        if len(text) <= _WORTH_CLEANING:
            text = clean(text)
        if not text:
            raise Invalid("empty", f"{noun} can't be empty")
        if length(text[:most_code_points]) > limit:
            raise Invalid(
                "too_many_characters", f"{noun} has at most {limit} characters", limit=limit
            )
        if len(text) > most_code_points:
            raise Invalid(
                "too_many_code_points",
                f"that is too long for {noun}, counting its accents and emoji parts",
            )
        return text

    return AfterValidator(check)


def _public(text: str) -> str:
    return without_secrets(visible(text))


def _emoji(text: str) -> str:
    if len(text) > _WORTH_CLEANING or not is_emoji(emoji := visible(text)):
        raise Invalid("not_an_emoji", "choose one emoji, such as 🦊")
    return emoji


def _deck(cards: object) -> Deck:
    if not isinstance(cards, str | list | tuple) or len(cards) > _WORTH_CLEANING:
        raise Invalid("not_a_deck", "a deck is a list of 52 cards")
    return parse_deck(cards if isinstance(cards, str) else map(str, cards))


def _variant(text: object) -> VariantName:
    return parse_variant(str(text))


def _rules(rules: object) -> object:
    if isinstance(rules, dict) and "variant" in rules:
        return rules | {"variant": _variant(rules["variant"])}
    return rules


Name = Annotated[str, _text("a name", limits.NAME_LENGTH, _public)]
GroupName = Annotated[str, _text("a group's name", limits.GROUP_NAME_LENGTH, _public)]
RoomName = Annotated[str, _text("a room's name", limits.ROOM_NAME_LENGTH, _public)]
ChatText = Annotated[str, _text("a chat line", limits.CHAT_LENGTH, _public)]
Emoji = Annotated[str, AfterValidator(_emoji)]
ShownEmoji = Annotated[str | None, Field(exclude_if=lambda emoji: emoji is None)]
"""A player's emoji, beside their name. It is left out if they have none."""
Seed = Annotated[str, _text("a seed", limits.SEED_LENGTH, clean_seed)]
TypedDeck = Annotated[Deck, BeforeValidator(_deck, json_schema_input_type=list[str] | str)]
TypedVariant = Annotated[VariantName, BeforeValidator(_variant)]
TypedRules = Annotated[Rules, BeforeValidator(_rules)]
TypedMove = Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True)]
TimeLimit = Annotated[int, Field(ge=limits.MIN_TIME_LIMIT_S, le=limits.MAX_TIME_LIMIT_S)]

Offset = Annotated[int, Field(ge=0, le=10**9)]
Limit = Annotated[int, Field(ge=1, le=limits.PAGE_ROWS)]
LimitOrZero = Annotated[int, Field(ge=0, le=limits.PAGE_ROWS)]
"""For a list whose totals are worth asking for without any of its rows."""

Phase: TypeAlias = Literal["lobby", "countdown", "racing", "results"]
RoomKind: TypeAlias = Literal["race", "quick", "practice", "challenge", "daily", "deal"]
SeatKind: TypeAlias = Literal["person", "bot", "ghost"]
RunState: TypeAlias = Literal["racing", "won", "finished"]
Watch: TypeAlias = Literal["fair", "live", "after"]
AfterWin: TypeAlias = Literal[60, 180, "all"]
MatchFormat: TypeAlias = Literal["points", "knockout"]
Grade: TypeAlias = Literal["easy", "medium", "hard", "random"]
Strength: TypeAlias = Literal["novice", "regular", "expert"]
Pace: TypeAlias = Literal["slow", "steady", "fast"]
Verdict: TypeAlias = Literal["winnable", "unwinnable", "unknown"]
Reaction: TypeAlias = Literal["👏", "🔥", "😂", "😱", "🤔", "🍀"]
