"""Kinds of Redis key. Each is declared once, in the store that uses it."""

import re
from dataclasses import dataclass, field

from canfield_race.engine.variants import VARIANTS

DAY_S = 24 * 3600

_ID, _DAY = "[0-9a-f]{24}", r"\d{4}-\d\d-\d\d"

_PART = re.compile(r"<(\w+)>")

_SHAPES = {
    **dict.fromkeys(("record", "match", "group", "challenge", "watch_code"), _ID),
    **dict.fromkeys(("day", "first", "last"), _DAY),
    "deal": f"{_ID}|{_DAY}",
    "player": rf"{_ID}|[0-9a-f]{{16}}-deleted|bot-\d+|ghost[-\w]*",
    "code": "[0-9A-Z]{9,}",
    "fingerprint": "[0-9a-f]{64}",
    "variant": "|".join(map(re.escape, VARIANTS)),
    "grade": "[a-z]+",
    "action": "[a-z-]+( [a-z-]+)+|reactions",
    "address": ".+",
    "owner": rf"(player|challenge):\{{{_ID}\}}:[a-z]+",
}
"""What each part of a key looks like. Another program may share the database, and its
``group:42`` is none of our groups."""


@dataclass(frozen=True, slots=True, eq=False)
class Key:
    """A kind of key. Declaring one is all that backups, restores and the manual need."""

    template: str
    """Each ``<part>`` stands for an argument. Keys with the same ``{tag}`` share a hash slot."""
    holds: str
    """What the manual says of it."""
    lifetime_s: int | None = None
    """None if it is kept until something deletes it."""
    backed_up: bool = True
    keeps_player: bool = False
    """A guest who has this key has something to lose, and so doesn't expire."""
    _format: str = field(init=False, repr=False)
    _shape: re.Pattern[str] = field(init=False, repr=False)

    def __post_init__(self) -> None:
        if unknown := set(_PART.findall(self.template)) - _SHAPES.keys():
            raise ValueError(f"{self.template} has parts that are not in _SHAPES: {unknown}")
        if any(kind.template == self.template for kind in DECLARED):
            raise ValueError(f"{self.template} is declared twice.")
        shape = _PART.sub(lambda m: f"(?P<{m[1]}>{_SHAPES[m[1]]})", re.escape(self.template))
        object.__setattr__(self, "_shape", re.compile(shape))
        object.__setattr__(self, "_format", _PART.sub("%s", self.template))
        DECLARED.append(self)

    def __call__(self, *parts: object) -> str:
        return self._format % parts

    @property
    def pattern(self) -> str:
        """What SCAN needs to find all such keys. It may find others too."""
        return self._format.replace("%s", "*")

    def matches(self, name: str) -> bool:
        return self._shape.fullmatch(name) is not None

    def parts(self, name: str) -> tuple[str, ...]:
        """The arguments from which this key's name was made."""
        if found := self._shape.fullmatch(name):
            return tuple(found.groupdict().values())
        raise ValueError(f"This is no key of the kind {self.template}.")


DECLARED: list[Key] = []
"""Every kind whose module has been imported. Importing ``maintenance`` imports them all."""


def kind_of(name: str) -> Key | None:
    """None if the key is another program's."""
    return next((kind for kind in DECLARED if kind.matches(name)), None)
