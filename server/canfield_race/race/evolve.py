"""A quicker ``dataclasses.replace``, for the three objects that every move copies."""

from typing import Any, TypeVar

T = TypeVar("T")


def evolve(frozen: T, /, **changes: Any) -> T:
    """It skips ``__init__``, where a frozen dataclass sets its fields one slow call at a time."""
    copy = object.__new__(type(frozen))
    copy.__dict__.update(frozen.__dict__, **changes)
    return copy
