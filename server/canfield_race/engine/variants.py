"""The variants of Canfield. The browser's engine reads the same ``variants.json``.

Records are replayed by today's engine, so a variant's description must never change.
"""

import re
from collections.abc import Mapping
from importlib.resources import files
from typing import Literal, TypeAlias

from msgspec import Struct, json

from canfield_race.engine.errors import Invalid
from canfield_race.engine.typed import plain

VariantName: TypeAlias = Literal["standard", "draw-one", "classic", "rainfall"]


class Variant(Struct, frozen=True):
    draw: int
    """How many cards a click on the stock turns."""
    passes: int | None
    """How many times a player may go through the stock, if there is a limit."""
    splits_columns: bool
    """Whether any tail of a column can move. If not, only its last card or all of it can."""
    fills_gaps: bool
    """Whether the move that empties a column also puts the reserve's top card there."""


VARIANTS: Mapping[VariantName, Variant] = json.decode(
    files(__package__).joinpath("variants.json").read_bytes(), type=dict[VariantName, Variant]
)


def parse_variant(text: str) -> VariantName:
    """Read a variant's name as people type it: ``Draw one`` is ``draw-one``."""
    typed = re.sub(r"[\s_]+", "-", plain(text).strip().lower())
    for name in VARIANTS:
        if name == typed:
            return name
    *others, last = VARIANTS
    raise Invalid(
        "unknown_variant",
        f"{text[:40]!r} is not a variant; choose {', '.join(others)} or {last}",
        text=repr(text[:40]),
    )
